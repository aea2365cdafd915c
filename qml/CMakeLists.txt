set(CMAKE_AUTOMOC ON)
set_source_files_properties(Theme.qml Views.qml PROPERTIES QT_QML_SINGLETON_TYPE TRUE)

qt_add_library(kanbanflow_qml STATIC)
file(GLOB_RECURSE qml_files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.qml)
qt_add_qml_module(kanbanflow_qml URI KanbanFlow VERSION 1.0 RESOURCE_PREFIX /qt/qml QML_FILES ${qml_files})
# The bindings are light, and compiling them to C++ would only slow the build.
set_target_properties(kanbanflow_qml PROPERTIES QT_QMLCACHEGEN_ARGUMENTS --only-bytecode)

file(GLOB icons CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/icons/*.svg)
qt_add_resources(kanbanflow_qml icons BASE ${PROJECT_SOURCE_DIR}/resources PREFIX / FILES ${icons})

foreach(target kanbanflow_qml kanbanflow_qmlplugin kanbanflow_qmlplugin_init kanbanflow_qml_qmlcache
               kanbanflow_uiplugin kanbanflow_uiplugin_init)
    # Which of these Qt makes depends on its version.
    if(TARGET ${target})
        set_compile_profile(${target} cold quick)
    endif()
endforeach()

# All that a program needs to show the window.
add_library(kanbanflow_window INTERFACE)
target_link_libraries(kanbanflow_window INTERFACE
    kanbanflow_ui kanbanflow_uiplugin kanbanflow_qmlplugin)
