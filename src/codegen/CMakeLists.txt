add_layer(LEVEL cold PUBLIC kanbanflow_scenario PRIVATE Boost::headers)
