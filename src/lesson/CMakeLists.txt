add_layer(PUBLIC kanbanflow_analysis PRIVATE Boost::headers nlohmann_json::nlohmann_json tomlplusplus::tomlplusplus)
