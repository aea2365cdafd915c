add_layer(PUBLIC kanbanflow_lesson)
