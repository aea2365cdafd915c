find_package(Threads REQUIRED)

add_layer(LEVEL hot HEADERS none PUBLIC Threads::Threads)
