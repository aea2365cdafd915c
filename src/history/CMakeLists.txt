add_layer(LEVEL hot PUBLIC kanbanflow_scenario)
