# The man page and bash's completion, both written from what the program's --help prints.
add_custom_command(OUTPUT kanbanflow.1 kanbanflow.bash
    COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:kanbanflow> -DVERSION=${PROJECT_VERSION}
            -P ${CMAKE_CURRENT_SOURCE_DIR}/from_help.cmake
    DEPENDS kanbanflow from_help.cmake kanbanflow.1.in kanbanflow.bash.in
    VERBATIM)
add_custom_target(shell_files ALL DEPENDS kanbanflow.1 kanbanflow.bash)

install(FILES ${CMAKE_CURRENT_BINARY_DIR}/kanbanflow.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/kanbanflow.bash RENAME kanbanflow
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
