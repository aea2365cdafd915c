add_layer(PUBLIC kanbanflow_history PRIVATE Boost::headers nlohmann_json::nlohmann_json simdjson::simdjson)
