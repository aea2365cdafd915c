# Holds the code to the table of layers in docs/architecture.md.

file(CONFIGURE OUTPUT empty_main.cpp CONTENT "int main() {}\n")
add_library(empty_main OBJECT ${CMAKE_CURRENT_BINARY_DIR}/empty_main.cpp)

file(GLOB folders LIST_DIRECTORIES true RELATIVE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/src/*)
list(FILTER folders EXCLUDE REGEX "\\.")
foreach(layer IN LISTS folders)
    # This fails to link if any part of the layer calls one that it does not declare.
    get_target_property(libraries kanbanflow_${layer} LINK_LIBRARIES)
    list(TRANSFORM libraries REPLACE "^\\$<BUILD_LOCAL_INTERFACE:(.*)>$" "\\1")
    if(NOT layer STREQUAL "sample")
        add_executable(${layer}_alone $<TARGET_OBJECTS:empty_main> $<TARGET_OBJECTS:kanbanflow_${layer}>)
        target_link_libraries(${layer}_alone PRIVATE ${libraries})
    endif()

    list(FILTER libraries INCLUDE REGEX "^(kanbanflow_|Qt6::)")
    list(TRANSFORM libraries REPLACE "^kanbanflow_" "")
    list(JOIN libraries "," libraries)
    list(APPEND links -D${layer}_links=${libraries})
endforeach()

list(JOIN folders "," folders)
add_test(NAME layers
    COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DFOLDERS=${folders} ${links}
            -P ${CMAKE_CURRENT_SOURCE_DIR}/check.cmake)
