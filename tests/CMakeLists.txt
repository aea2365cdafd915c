find_package(Qt6 REQUIRED COMPONENTS Network Test)

# Makes a library of test code. `header_set` is that of `set_compile_profile`.
function(add_test_support target header_set)
    cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "SOURCES;LIBRARIES")
    add_library(${target} STATIC ${arg_SOURCES})
    target_include_directories(${target} PUBLIC .)
    target_link_libraries(${target} PUBLIC ${arg_LIBRARIES})
    set_compile_profile(${target} none ${header_set})
endfunction()

add_test_support(test_support test SOURCES support/fixtures.cpp support/suite.cpp support/waiting.cpp
                 LIBRARIES test_checks kanbanflow_examples Qt6::Test)
target_compile_definitions(test_support PUBLIC PROJECT_ROOT="${PROJECT_SOURCE_DIR}")
add_test_support(command_support test SOURCES support/command.cpp LIBRARIES test_support kanbanflow_cli)

# These run for each event of a flow, or for each mutant of a file.
add_library(test_checks STATIC support/law_checker.cpp support/random_flow.cpp)
add_library(fuzz_targets STATIC fuzz/targets.cpp)
target_link_libraries(test_checks PUBLIC kanbanflow_scenario)
target_link_libraries(fuzz_targets PUBLIC kanbanflow_document kanbanflow_import kanbanflow_codegen kanbanflow_lesson)
foreach(target test_checks fuzz_targets)
    target_include_directories(${target} PUBLIC .)
    set_compile_profile(${target} cold standard)
endforeach()

# The programs that `kanbanflow watch` is tested on.
add_executable(watched support/watched_programs.cpp)
target_link_libraries(watched PRIVATE kanbanflow_library)
set_compile_profile(watched none none)

# Makes one program of a directory, <directory>_tests, and a test of each file in it that ends in
# _test.cpp. Each of PROGRAMS is built first, and its path is the macro PROGRAM, WATCHED or SAMPLE.
# HEADERS is the header set of `set_compile_profile`, and must match the Qt modules that it links.
function(add_test_directory directory)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "HEADERS" "LABELS;LIBRARIES;LAUNCHER;PROGRAMS;SOURCES")
    set(program ${directory}_tests)
    file(GLOB suites CONFIGURE_DEPENDS ${directory}/*_test.cpp)
    add_executable(${program} support/main.cpp ${suites} ${arg_SOURCES})
    set_target_properties(${program} PROPERTIES AUTOMOC ON)
    target_link_libraries(${program} PRIVATE test_support ${arg_LIBRARIES})
    list(APPEND arg_HEADERS test)
    list(GET arg_HEADERS 0 header_set)
    set_compile_profile(${program} none ${header_set})
    set(macro_kanbanflow PROGRAM)
    set(macro_kanbanflow_sample SAMPLE)
    set(macro_watched WATCHED)
    foreach(dependency IN LISTS arg_PROGRAMS)
        target_compile_definitions(${program} PRIVATE ${macro_${dependency}}="$<TARGET_FILE:${dependency}>")
        add_dependencies(${program} ${dependency})
    endforeach()
    foreach(suite IN LISTS suites)
        cmake_path(GET suite STEM name)
        add_test(NAME ${name} COMMAND ${arg_LAUNCHER} $<TARGET_FILE:${program}> ${name})
        set_tests_properties(${name} PROPERTIES LABELS "${arg_LABELS}")
        file(STRINGS ${suite} sampling REGEX "support/sampling.h")
        if(sampling)
            label_tests(sampled ${name})
        endif()
        if(NOT arg_LAUNCHER)
            set_tests_properties(${name} PROPERTIES ENVIRONMENT QT_QPA_PLATFORM=offscreen)
        endif()
    endforeach()
    foreach(label IN LISTS arg_LABELS)
        if(TARGET ${label}_suites)
            add_dependencies(${label}_suites ${program})
        endif()
    endforeach()
endfunction()

function(label_tests label)
    set_property(TEST ${ARGN} APPEND PROPERTY LABELS ${label})
endfunction()

# The programs that the window shows are written and compiled as the test is built.
add_executable(library_code_writer codegen/library_code_writer.cpp codegen/library_code_cases.cpp)
target_link_libraries(library_code_writer PRIVATE test_support kanbanflow_codegen)
set_compile_profile(library_code_writer none test)
add_custom_command(OUTPUT library_programs.cpp COMMAND library_code_writer library_programs.cpp
                   DEPENDS library_code_writer)
# Without the precompiled header, so that a program must include all that it uses.
set_source_files_properties(${CMAKE_CURRENT_BINARY_DIR}/library_programs.cpp PROPERTIES
    COMPILE_OPTIONS "-g0;-Wmissing-field-initializers;-Werror" SKIP_AUTOMOC ON SKIP_PRECOMPILE_HEADERS ON)

# The labels `asan` and `tsan` select what CI runs under each sanitizer, and these targets build it.
add_custom_target(asan_suites)
add_custom_target(tsan_suites)

add_test_directory(threads LABELS asan tsan PROGRAMS watched
                   LIBRARIES kanbanflow_background kanbanflow_library kanbanflow_playback kanbanflow_watch)
add_test_directory(scenario LABELS asan LIBRARIES command_support)
add_test_directory(codegen LIBRARIES kanbanflow_codegen kanbanflow_library
                   SOURCES codegen/library_code_cases.cpp ${CMAKE_CURRENT_BINARY_DIR}/library_programs.cpp)
add_test_directory(analysis LABELS asan LIBRARIES command_support)
add_test_directory(document LABELS asan editor LIBRARIES command_support kanbanflow_document SOURCES document/allocations.cpp)
add_test_directory(lesson LABELS asan lessons LIBRARIES command_support kanbanflow_authoring)
add_test_directory(fuzz LABELS asan LIBRARIES fuzz_targets)
add_test_directory(cli LABELS asan LIBRARIES command_support)
add_test_directory(app LABELS asan PROGRAMS watched LIBRARIES kanbanflow_app)
add_test_directory(playback HEADERS gui_test LABELS asan LIBRARIES kanbanflow_plot kanbanflow_stage)
add_test_directory(stage HEADERS gui_test LABELS asan LIBRARIES kanbanflow_stage SOURCES stage/watched.cpp)
add_test_directory(statistics LABELS statistics LIBRARIES command_support)
add_test_directory(program PROGRAMS kanbanflow kanbanflow_sample watched LIBRARIES command_support kanbanflow_app
                   SOURCES program/reference_tables.cpp)
add_test_directory(video HEADERS gui_test LABELS video PROGRAMS kanbanflow LIBRARIES command_support kanbanflow_export)

add_library(fuzzer_entry OBJECT EXCLUDE_FROM_ALL fuzz/fuzzer.cpp)
target_link_libraries(fuzzer_entry PUBLIC fuzz_targets kanbanflow_examples)
if(CMAKE_CXX_FLAGS MATCHES "fuzzer-no-link")
    add_executable(fuzzer)
    target_link_libraries(fuzzer PRIVATE fuzzer_entry)
    target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
endif()

add_test(NAME library_install
    COMMAND ${CMAKE_COMMAND} --install ${PROJECT_BINARY_DIR} --component engine
            --prefix ${CMAKE_CURRENT_BINARY_DIR}/prefix)
add_test(NAME library_samples
    COMMAND ${CMAKE_CTEST_COMMAND}
        --build-and-test ${CMAKE_CURRENT_SOURCE_DIR}/docs/consumer ${CMAKE_CURRENT_BINARY_DIR}/consumer
        --build-generator ${CMAKE_GENERATOR}
        --build-options -DCMAKE_PREFIX_PATH=${CMAKE_CURRENT_BINARY_DIR}/prefix
                        -DCMAKE_CXX_COMPILER=${CMAKE_CXX_COMPILER} -DCMAKE_CXX_FLAGS=${CMAKE_CXX_FLAGS}
                        -DMANUAL=${PROJECT_SOURCE_DIR}/docs/library.md
        --test-command ${CMAKE_CTEST_COMMAND} --output-on-failure)
set_tests_properties(library_install PROPERTIES FIXTURES_SETUP installed)
set_tests_properties(library_samples PROPERTIES FIXTURES_REQUIRED installed)

# The real window, on a display of its own where Xvfb is to be had. Qt's software renderer and
# D-Bus leave blocks behind, with stacks too short to suppress.
find_program(XVFB_RUN xvfb-run)
if(XVFB_RUN)
    set(on_own_display ${XVFB_RUN} --auto-servernum "--server-args=-screen 0 1920x1200x24"
                       ${CMAKE_COMMAND} -E env QT_QPA_PLATFORM=xcb LSAN_OPTIONS=detect_leaks=0)
endif()
add_test_support(window_support window_test SOURCES support/window_driver.cpp LIBRARIES command_support kanbanflow_window)
add_test_directory(ui HEADERS window_test LABELS ui PROGRAMS kanbanflow_sample watched LIBRARIES window_support Qt6::Charts Qt6::Network
                   SOURCES ui/monkey.cpp LAUNCHER ${on_own_display})
add_executable(manual_pictures EXCLUDE_FROM_ALL docs/pictures.cpp)
target_link_libraries(manual_pictures PRIVATE window_support)
set_compile_profile(manual_pictures none window_test)
label_tests(video studio_test)
label_tests(editor editor_test files_test)
label_tests(lessons lessons_test writing_test)

if(KANBANFLOW_BENCHMARKS)
    add_subdirectory(benchmarks)
endif()
