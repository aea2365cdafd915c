# Adds to the staged files what Debian's policy asks of every package.
set(share ${CPACK_TEMPORARY_DIRECTORY}/usr/share)
set(doc ${share}/doc/kanbanflow)

file(COPY ${CMAKE_CURRENT_LIST_DIR}/copyright DESTINATION ${doc} NO_SOURCE_PERMISSIONS)
string(TIMESTAMP date "%a, %d %b %Y %H:%M:%S +0000" UTC)
configure_file(${CMAKE_CURRENT_LIST_DIR}/changelog.in ${doc}/changelog @ONLY NO_SOURCE_PERMISSIONS)
execute_process(COMMAND gzip -9n ${doc}/changelog ${share}/man/man1/kanbanflow.1 COMMAND_ERROR_IS_FATAL ANY)
