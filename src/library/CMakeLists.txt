add_layer(LEVEL hot HEADERS none PUBLIC kanbanflow_engine $<BUILD_LOCAL_INTERFACE:kanbanflow_platform>)
# So that a user who links by hand needs no third archive.
target_sources(kanbanflow_library PRIVATE $<TARGET_OBJECTS:kanbanflow_platform>)
add_library(KanbanFlow::Engine ALIAS kanbanflow_library)
target_compile_features(kanbanflow_library PUBLIC cxx_std_23)
target_include_directories(kanbanflow_library PUBLIC
    $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
    $<INSTALL_INTERFACE:include>
)

foreach(target kanbanflow_engine kanbanflow_library)
    # The rules' calls must be inlined, across their files too, or a job takes a third longer.
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON)
    # Vector loads of fields that were just stored one by one stall, which costs a procedure 8%.
    target_compile_options(${target} PRIVATE -fno-tree-vectorize)
endforeach()

include(CMakePackageConfigHelpers)
include(GNUInstallDirs)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/KanbanFlow)
set_target_properties(kanbanflow_library PROPERTIES EXPORT_NAME Engine)
set_target_properties(kanbanflow_engine PROPERTIES EXPORT_NAME Internals)
write_basic_package_version_file(KanbanFlowConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(TARGETS kanbanflow_library kanbanflow_engine EXPORT KanbanFlowTargets COMPONENT engine)
install(DIRECTORY include/ TYPE INCLUDE COMPONENT engine)
install(EXPORT KanbanFlowTargets NAMESPACE KanbanFlow:: DESTINATION ${package_dir} COMPONENT engine)
install(FILES KanbanFlowConfig.cmake KanbanFlowCompiler.cmake
              ${CMAKE_CURRENT_BINARY_DIR}/KanbanFlowConfigVersion.cmake
        DESTINATION ${package_dir} COMPONENT engine)
