add_layer(HEADERS gui PUBLIC kanbanflow_playback kanbanflow_paint)
