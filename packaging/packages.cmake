# The .deb and the archive, both made by CPack.

set(KANBANFLOW_MAINTAINER "KanbanFlow <packages@kanbanflow.invalid>" CACHE STRING "The .deb's maintainer")

function(read_package_section section)
    set(list ${CMAKE_CURRENT_SOURCE_DIR}/debian-packages.txt)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${list})
    file(READ ${list} text)
    string(REGEX MATCH "\n\\[${section}\\]\n([^[#]*)" text "${text}")
    string(REGEX MATCHALL "[^\n]+" ${section} "${CMAKE_MATCH_1}")
    return(PROPAGATE ${section})
endfunction()
read_package_section(depends)
read_package_section(recommends)

# The loader may prefer the compiler's own libstdc++ and libgcc, which no package has.
set(debian_libraries /lib/${CMAKE_LIBRARY_ARCHITECTURE})

install(CODE "set(depends ${depends})\nset(debian_libraries ${debian_libraries})"
        SCRIPT archive/bundle.cmake COMPONENT bundle EXCLUDE_FROM_ALL)
install(PROGRAMS archive/kanbanflow DESTINATION . COMPONENT bundle EXCLUDE_FROM_ALL)
install(FILES archive/qt.conf TYPE BIN COMPONENT bundle EXCLUDE_FROM_ALL)
install(FILES archive/fonts.conf DESTINATION share/fonts COMPONENT bundle EXCLUDE_FROM_ALL)
install(FILES archive/README.txt ${PROJECT_SOURCE_DIR}/LICENSE DESTINATION . COMPONENT bundle EXCLUDE_FROM_ALL)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_PACKAGE_NAME kanbanflow)
set(CPACK_PACKAGE_CONTACT ${KANBANFLOW_MAINTAINER})
set(CPACK_PACKAGE_DESCRIPTION "${description}")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
string(TOLOWER kanbanflow-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR} CPACK_PACKAGE_FILE_NAME)
set(CPACK_PROJECT_CONFIG_FILE ${CMAKE_CURRENT_SOURCE_DIR}/by_generator.cmake)
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SECTION education)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS_PRIVATE_DIRS ${debian_libraries})
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
list(JOIN depends ", " CPACK_DEBIAN_PACKAGE_DEPENDS)
list(JOIN recommends ", " CPACK_DEBIAN_PACKAGE_RECOMMENDS)
include(CPack)
