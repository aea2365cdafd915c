add_layer(LEVEL cold HEADERS gui PUBLIC kanbanflow_video)

file(GLOB page_parts CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/handout/*)
qt_add_resources(kanbanflow_export handout BASE ${PROJECT_SOURCE_DIR}/resources PREFIX / FILES ${page_parts})
