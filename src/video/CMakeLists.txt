add_layer(HEADERS gui PUBLIC kanbanflow_plot kanbanflow_stage PRIVATE kanbanflow_codegen Boost::headers)
# The loops over pixels need the vectoriser.
set_source_files_properties(pixels.cpp PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O3> SKIP_PRECOMPILE_HEADERS ON)
