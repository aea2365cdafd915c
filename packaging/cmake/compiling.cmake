# How every target is compiled.

include(${PROJECT_SOURCE_DIR}/src/library/KanbanFlowCompiler.cmake)

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
# There are no modules, and looking for them would preprocess every file twice.
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion
                    -Wno-sign-conversion -Wno-missing-field-initializers)

# Reading headers and making templates is most of a file's cost, so a target is compiled as one
# file. The names in its unnamed namespaces must therefore differ.
if(NOT DEFINED CMAKE_UNITY_BUILD)
    set(CMAKE_UNITY_BUILD ON)
endif()
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
# GCC takes each included .cpp file for a header, whose types others might see.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)

# Optimisation levels. `hot` is for code that runs for each job, `normal` for code that runs for each
# frame, record or experiment, `cold` for code that runs once for a user's action, and `none` for
# tests. Without a value, all code has the build type's own level.
if(CMAKE_BUILD_TYPE STREQUAL "Release")
    set(default_levels "-O2;-O1;-Og;-O0")
endif()
set(KANBANFLOW_OPTIMISATION "${default_levels}" CACHE STRING "Options for the levels hot, normal, cold and none")

# Gives `target` the options of `level`. Targets that share a precompiled header must agree in all.
function(set_optimisation target level)
    if(KANBANFLOW_OPTIMISATION)
        set(levels hot normal cold none)
        list(FIND levels ${level} index)
        list(GET KANBANFLOW_OPTIMISATION ${index} option)
        target_compile_options(${target} PRIVATE ${option})
    endif()
    # Without errno, rounding a time is one instruction instead of a call.
    target_compile_options(${target} PRIVATE -fPIC -fno-semantic-interposition -fno-math-errno)
endfunction()

# Compiles `target` at `level` with precompiled/<header_set>.h, which is compiled once for each level.
# That hides missing includes, so a build without unity has none.
function(set_compile_profile target level header_set)
    set_optimisation(${target} ${level})
    if(NOT CMAKE_UNITY_BUILD OR header_set STREQUAL "none")
        return()
    endif()
    set(directory ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/precompiled)
    if(NOT TARGET format_instantiation)
        add_library(format_instantiation STATIC ${directory}/format_instantiation.cpp)
        set_optimisation(format_instantiation hot)
        set_target_properties(format_instantiation PROPERTIES UNITY_BUILD OFF AUTOMOC OFF)
    endif()
    # GCC accepts one precompiled header at both of these levels.
    string(REPLACE cold normal level ${level})
    set(owner precompiled_${header_set}_${level})
    if(NOT TARGET ${owner})
        set(standard_libraries "")
        set(gui_libraries Qt6::Gui)
        set(quick_libraries Qt6::Qml)
        set(test_libraries Qt6::Test)
        set(gui_test_libraries Qt6::Test Qt6::Gui)
        set(window_test_libraries Qt6::Test Qt6::Quick Qt6::Widgets)
        file(CONFIGURE OUTPUT ${owner}.cpp CONTENT "")
        add_library(${owner} OBJECT ${CMAKE_CURRENT_BINARY_DIR}/${owner}.cpp)
        set_optimisation(${owner} ${level})
        set_target_properties(${owner} PROPERTIES UNITY_BUILD OFF AUTOMOC OFF)
        target_include_directories(${owner} PRIVATE ${PROJECT_SOURCE_DIR}/src)
        target_link_libraries(${owner} PRIVATE ${${header_set}_libraries})
        target_precompile_headers(${owner} PRIVATE ${directory}/${header_set}.h)
    endif()
    target_precompile_headers(${target} REUSE_FROM ${owner})
    target_link_libraries(${target} PRIVATE format_instantiation)
endfunction()

# Makes the files of the current directory one target, kanbanflow_<directory>. PUBLIC and PRIVATE
# name what it links. LEVEL and HEADERS are those of `set_compile_profile`.
function(add_layer)
    cmake_parse_arguments(PARSE_ARGV 0 arg "" "LEVEL;HEADERS" "PUBLIC;PRIVATE")
    cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME layer)
    set(target kanbanflow_${layer})
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
    add_library(${target} STATIC ${sources})
    target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src>)
    target_link_libraries(${target} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
    list(APPEND arg_LEVEL normal)
    list(APPEND arg_HEADERS standard)
    list(GET arg_LEVEL 0 level)
    list(GET arg_HEADERS 0 header_set)
    set_compile_profile(${target} ${level} ${header_set})
endfunction()

# Offers the classes of a layer that say QML_ELEMENT to QML.
function(add_qml_types target uri)
    file(GLOB_RECURSE headers CONFIGURE_DEPENDS *.h)
    qt_add_qml_module(${target} URI ${uri} VERSION 1.0 RESOURCE_PREFIX /qt/qml ${ARGN})
    # The generated type registration includes headers by their bare names.
    list(TRANSFORM headers REPLACE "/[^/]*$" "")
    target_include_directories(${target} PRIVATE ${headers})
endfunction()
