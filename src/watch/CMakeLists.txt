add_layer(PUBLIC kanbanflow_history)
