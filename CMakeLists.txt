cmake_minimum_required(VERSION 4.4)
project(KanbanFlow VERSION 0.2.0 LANGUAGES CXX
        DESCRIPTION "Animate, analyse and record flows of producers and consumers")

option(KANBANFLOW_PROGRAM "Build the program, not just the engine library" ${PROJECT_IS_TOP_LEVEL})
option(KANBANFLOW_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(KANBANFLOW_BENCHMARKS "Build the benchmarks, which need oneTBB and Google Benchmark" OFF)

include(packaging/cmake/compiling.cmake)

add_subdirectory(src/platform)
add_subdirectory(src/engine)
add_subdirectory(src/library)

if(KANBANFLOW_PROGRAM)
    find_package(Boost 1.74 CONFIG REQUIRED)
    find_package(CLI11 REQUIRED)
    find_package(nlohmann_json REQUIRED)
    find_package(simdjson REQUIRED)
    find_package(tomlplusplus REQUIRED)
    find_package(ZLIB REQUIRED)
    get_target_property(toml_type tomlplusplus::tomlplusplus TYPE)
    if(toml_type STREQUAL "INTERFACE_LIBRARY")
        # Compiled from its headers for debugging, it aborts on a table header that it would refuse.
        target_compile_options(tomlplusplus::tomlplusplus INTERFACE "-DTOML_ASSERT(x)=static_assert(true)")
    endif()
    find_package(Qt6 6.4 REQUIRED COMPONENTS Charts Quick QuickControls2 Svg Widgets)
    set(QT_QML_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/qml_modules)
    if(QT_KNOWN_POLICY_QTP0004)
        qt_policy(SET QTP0004 NEW)
    endif()

    # Each layer links only those above it.
    foreach(layer sample base scenario examples codegen toml_edit document history import watch analysis lesson
                  authoring playback cli background app paint stage plot video export ui)
        add_subdirectory(src/${layer})
    endforeach()
    add_subdirectory(qml)

    add_executable(kanbanflow src/main.cpp)
    target_link_libraries(kanbanflow PRIVATE kanbanflow_cli kanbanflow_examples kanbanflow_window)
    set_compile_profile(kanbanflow cold quick)
    add_subdirectory(packaging)

    if(KANBANFLOW_TESTS)
        enable_testing()
        add_subdirectory(tests)
        add_subdirectory(tests/layers)
        add_subdirectory(tests/packaging)
    endif()
endif()
