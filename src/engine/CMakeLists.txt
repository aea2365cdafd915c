find_package(Threads REQUIRED)

add_layer(LEVEL hot HEADERS none PUBLIC Threads::Threads)
target_compile_definitions(kanbanflow_engine PRIVATE KANBANFLOW_VERSION="${PROJECT_VERSION}")
