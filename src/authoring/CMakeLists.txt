add_layer(LEVEL cold PUBLIC kanbanflow_document kanbanflow_lesson)
