add_layer(PUBLIC kanbanflow_engine kanbanflow_platform PRIVATE Boost::headers tomlplusplus::tomlplusplus)
