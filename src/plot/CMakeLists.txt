add_layer(HEADERS gui PUBLIC kanbanflow_paint kanbanflow_playback)
