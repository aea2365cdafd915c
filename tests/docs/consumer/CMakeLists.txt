# An outside project with no Qt. It builds each C++ sample of the manual against the installed
# library, and expects the output that the manual shows after it.
cmake_minimum_required(VERSION 4.4)
project(Consumer LANGUAGES CXX)
enable_testing()

find_package(KanbanFlow REQUIRED)
add_compile_options(-Wall -Wextra -Werror)

file(READ ${MANUAL} rest)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${MANUAL})
set(count 0)
while(rest MATCHES "```cpp\n([^`]*)```\n+```text\n([^`]*)```(.*)")
    math(EXPR count "${count} + 1")
    set(rest "${CMAKE_MATCH_3}")
    file(WRITE ${CMAKE_BINARY_DIR}/sample${count}.txt "${CMAKE_MATCH_2}")
    file(WRITE ${CMAKE_BINARY_DIR}/sample${count}.cpp "${CMAKE_MATCH_1}")
    add_executable(sample${count} ${CMAKE_BINARY_DIR}/sample${count}.cpp)
    target_link_libraries(sample${count} PRIVATE KanbanFlow::Engine)
    add_test(NAME sample${count}
             COMMAND sh -ec "./sample${count} > sample${count}.out; diff sample${count}.out sample${count}.txt")
endwhile()
if(count EQUAL 0 OR rest MATCHES "```cpp")
    message(FATAL_ERROR "Each sample in ${MANUAL} must be followed by its output")
endif()

add_library(foreign_await OBJECT EXCLUDE_FROM_ALL foreign_await.cpp)
target_link_libraries(foreign_await PRIVATE KanbanFlow::Engine)
add_test(NAME foreign_await_is_refused COMMAND ${CMAKE_COMMAND} --build . --target foreign_await)
set_tests_properties(foreign_await_is_refused PROPERTIES PASS_REGULAR_EXPRESSION "A procedure can await only")

add_library(generic_lambda OBJECT EXCLUDE_FROM_ALL generic_lambda.cpp)
target_link_libraries(generic_lambda PRIVATE KanbanFlow::Engine)
add_test(NAME generic_lambda_gets_one_assertion COMMAND ${CMAKE_COMMAND} --build . --target generic_lambda)
# The variable that takes the node gets a short error of its own.
set_tests_properties(generic_lambda_gets_one_assertion PROPERTIES
    PASS_REGULAR_EXPRESSION "must name its parameters" FAIL_REGULAR_EXPRESSION "error: .*error: .*error: ;assertion failed.*assertion failed")
