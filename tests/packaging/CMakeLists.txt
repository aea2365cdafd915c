find_program(BASH bash)
if(NOT BASH)
    return()
endif()
set(prefix "${CMAKE_CURRENT_BINARY_DIR}/install/moved prefix")

# Runs NAME.sh in an empty folder of that name, with the arguments. See support.sh.
function(packaging_test name)
    add_test(NAME packaging_${name} COMMAND ${BASH} ${CMAKE_CURRENT_SOURCE_DIR}/${name}.sh ${ARGN})
    set_tests_properties(packaging_${name} PROPERTIES LABELS packaging SKIP_RETURN_CODE 77 ENVIRONMENT
        "SOURCE=${PROJECT_SOURCE_DIR};BUILD=${PROJECT_BINARY_DIR};CMAKE=${CMAKE_COMMAND};CXX=${CMAKE_CXX_COMPILER}")
    if(prefix IN_LIST ARGN AND NOT name STREQUAL "install")
        set_tests_properties(packaging_${name} PROPERTIES FIXTURES_REQUIRED prefix)
    endif()
endfunction()

packaging_test(install ${prefix})
set_tests_properties(packaging_install PROPERTIES FIXTURES_SETUP prefix)
packaging_test(man_page ${prefix})
packaging_test(completion ${prefix})
packaging_test(desktop ${prefix})
packaging_test(fetch_content ${CMAKE_GENERATOR})

# Nobody ships the other builds, and their files are many times as large.
if(KANBANFLOW_HAS_PACKAGES AND CMAKE_BUILD_TYPE STREQUAL "Release")
    packaging_test(deb ${CMAKE_CPACK_COMMAND})
    packaging_test(archive)
endif()
