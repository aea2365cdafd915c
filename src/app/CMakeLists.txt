set(CMAKE_AUTOMOC ON)
add_layer(LEVEL cold PUBLIC kanbanflow_authoring kanbanflow_playback kanbanflow_watch Qt6::Core)
qt_extract_metatypes(kanbanflow_app)
