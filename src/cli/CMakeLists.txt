add_layer(LEVEL cold PUBLIC kanbanflow_import kanbanflow_playback kanbanflow_watch PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json)
target_compile_definitions(kanbanflow_cli PRIVATE KANBANFLOW_VERSION="${PROJECT_VERSION}")
