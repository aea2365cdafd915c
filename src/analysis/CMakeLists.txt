add_layer(PUBLIC kanbanflow_history PRIVATE Boost::headers)
