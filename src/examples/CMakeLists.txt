set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS translation_procedure.cpp)
file(READ translation_procedure.cpp source)
file(CONFIGURE OUTPUT translation_procedure.inc CONTENT [[R"text(@source@)text"]] @ONLY)

add_layer(LEVEL cold PUBLIC kanbanflow_scenario PRIVATE kanbanflow_library)
target_include_directories(kanbanflow_examples PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
