set(CMAKE_AUTOMOC ON)
add_layer(LEVEL cold PUBLIC Qt6::Core PRIVATE kanbanflow_base)
