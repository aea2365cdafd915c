# The built-in examples and lessons, in the order in which they are listed.
# Sets EXAMPLE_ROWS and LESSON_ROWS.

# `loader` is the C++ function that makes a scenario from the file's text.
macro(add_row rows group name path loader)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
    file(READ ${path} text)
    string(APPEND ${rows} "        {\"${name}\", \"${group}\", R\"text(${text})text\", ${loader}},\n")
endmacro()

macro(add_scenarios group)
    foreach(name ${ARGN})
        add_row(EXAMPLE_ROWS "${group}" ${name} ${CMAKE_CURRENT_LIST_DIR}/${name}.toml fromToml)
    endforeach()
endmacro()

add_scenarios(pattern
    kanban-3-3-6 one-to-one wip-tour slow-consumer balanced fast-producer stalled-worker
    variability early-release chain six-stages many-forks microseconds assembly-line demo-3-3-6 tour)
add_scenarios(queues
    uncoordinated synchronous-queue blocking-queue pipeline branches two-fork-stage parallel-loop
    large-documents broadcast translate-and-zip merge shared-trays)
add_scenarios(threads
    dedicated-threads async-work faulted-documents retry loop-deadlock loop-safe arrivals conwip)
add_scenarios(real
    coffee-shop call-centre lunch-rush web-service ordered-compressor kanban-board penny-fab)

foreach(number RANGE 1 15)
    add_row(LESSON_ROWS lessons lesson-${number}
        ${PROJECT_SOURCE_DIR}/resources/lessons/lesson-${number}.toml nullptr)
endforeach()
