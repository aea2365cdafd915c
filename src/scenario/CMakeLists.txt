include(${PROJECT_SOURCE_DIR}/resources/examples/examples.cmake)
configure_file(examples.cpp.in examples.cpp @ONLY)

add_layer(LEVEL hot PUBLIC kanbanflow_base PRIVATE Boost::headers tomlplusplus::tomlplusplus)
target_sources(kanbanflow_scenario PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/examples.cpp)
