add_layer(PUBLIC kanbanflow_base PRIVATE tomlplusplus::tomlplusplus)
