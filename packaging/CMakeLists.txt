# Installing has three components: `engine` (src/library), `program`, and `bundle`, which is what
# the archive carries so as to run on a machine without Qt.
include(GNUInstallDirs)

set(KANBANFLOW_APP_ID invalid.kanbanflow.KanbanFlow CACHE STRING "The program's AppStream ID")
string(JOIN "\n" description
    "A fixed number of trays circulates between producers and consumers, and that"
    "one number governs memory and concurrency. KanbanFlow runs such flows on real"
    "threads and animates them, with sliders and charts. It has a course of lessons"
    "and an editor, names a flow's bottleneck, and renders videos.")

# A Qt outside the system's folders must still be found after installing.
set_target_properties(kanbanflow PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)

# Debian 12's libstdc++ is older than the compiler's. libgcc stays shared: with a second unwinder,
# an exception from toml++ aborts the program.
# Debian's lacks one conversion that std::format has, so that alone comes from the static libgcc.
target_link_options(kanbanflow PRIVATE
    "$<$<CONFIG:Release>:-static-libstdc++;LINKER:--undefined=__extendbfsf2;-l:libgcc.a>")

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME program)
install(TARGETS kanbanflow)
set(manual ${CMAKE_INSTALL_DATADIR}/doc/kanbanflow)
install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/CHANGELOG.md DESTINATION ${manual})
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs DESTINATION ${manual})

configure_file(desktop/metainfo.xml.in ${KANBANFLOW_APP_ID}.metainfo.xml @ONLY)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${KANBANFLOW_APP_ID}.metainfo.xml
        DESTINATION ${CMAKE_INSTALL_DATADIR}/metainfo)
install(FILES desktop/kanbanflow.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
install(FILES ${PROJECT_SOURCE_DIR}/resources/icons/kanbanflow.svg
        DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)

add_subdirectory(shell)

# The packages are made of Debian's own, so a Qt from elsewhere will not do.
find_program(DPKG_QUERY dpkg-query)
if(DPKG_QUERY AND Qt6_DIR MATCHES "^/(usr/)?lib/")
    include(packages.cmake)
    set(KANBANFLOW_HAS_PACKAGES ON PARENT_SCOPE)
endif()
