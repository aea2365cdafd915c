# Copies beside the installed program all that it needs but the C library, with the licences.
# `depends` lists the Debian packages of the QML modules and the fonts, and `debian_libraries`
# is the folder of Debian's libraries.
cmake_policy(VERSION 4.4)
set(root $ENV{DESTDIR}${CMAKE_INSTALL_PREFIX})

function(query_dpkg result)
    execute_process(COMMAND dpkg-query ${ARGN} OUTPUT_VARIABLE text COMMAND_ERROR_IS_FATAL ANY)
    string(REGEX MATCHALL "[^\n]+" ${result} "${text}")
    return(PROPAGATE ${result})
endfunction()

# Links are resolved, since a memory stick may not keep them.
function(bundle path folder)
    cmake_path(GET path FILENAME name)
    # A library is loaded by its major version.
    string(REGEX REPLACE "^(libstdc\\+\\+\\.so\\.6).*" "\\1" name ${name})
    file(REAL_PATH ${path} original)
    file(MAKE_DIRECTORY ${root}/${folder})
    file(COPY_FILE ${original} ${root}/${folder}/${name})
    list(APPEND originals ${original})
    return(PROPAGATE originals)
endfunction()

query_dpkg(files --listfiles ${depends} libqt6gui6 libqt6svg6)
set(plugins "platforms/libq(xcb|offscreen)|platforminputcontexts/|iconengines/|imageformats/libqsvg")
foreach(path IN LISTS files)
    if(IS_DIRECTORY ${path})
        continue()
    elseif(path MATCHES "/(qt6/(qml/|plugins/(${plugins})).*)")
        cmake_path(GET CMAKE_MATCH_1 PARENT_PATH folder)
        bundle(${path} lib/${folder})
    elseif(path MATCHES "^/usr/share/fonts/")
        bundle(${path} share/fonts)
    endif()
endforeach()
set(modules ${originals})
list(FILTER modules INCLUDE REGEX "\\.so$")
bundle(/usr/bin/ffmpeg bin)

# The C library belongs with the host's loader.
query_dpkg(host_libraries --listfiles libc6)
list(FILTER host_libraries INCLUDE REGEX "/(lib|ld-)[^/]*\\.so\\.[0-9]+$")
list(TRANSFORM host_libraries REPLACE ".*/(.*)" "^\\1$")
file(GET_RUNTIME_DEPENDENCIES EXECUTABLES ${root}/bin/kanbanflow /usr/bin/ffmpeg MODULES ${modules}
     PRE_EXCLUDE_REGEXES ${host_libraries} RESOLVED_DEPENDENCIES_VAR libraries
     CONFLICTING_DEPENDENCIES_PREFIX twice)
# /lib and /usr/lib are one folder, so a library can be found under both.
foreach(name IN LISTS twice_FILENAMES)
    list(GET twice_${name} 0 path)
    list(APPEND libraries ${path})
endforeach()
# A newer compiler may have put its own runtime first, and even have taken over libstdc++'s link.
query_dpkg(debians_libstdcxx --listfiles libstdc++6)
list(FILTER debians_libstdcxx INCLUDE REGEX "${debian_libraries}/libstdc...so.6.[0-9.]+$")
foreach(path IN LISTS libraries)
    cmake_path(GET path FILENAME name)
    if(name STREQUAL "libstdc++.so.6")
        set(path ${debians_libstdcxx})
    elseif(EXISTS ${debian_libraries}/${name})
        set(path ${debian_libraries}/${name})
    endif()
    bundle(${path} lib)
endforeach()

# These are compiled into the program.
list(APPEND originals /usr/include/boost/version.hpp /usr/include/CLI/CLI.hpp /usr/include/nlohmann/json.hpp)
# dpkg knows some of the files in /usr/lib as being in /lib, and a search by pattern takes minutes.
list(TRANSFORM originals REPLACE "^/usr" "" OUTPUT_VARIABLE without_usr)
execute_process(COMMAND dpkg-query --search ${originals} ${without_usr} OUTPUT_VARIABLE found ERROR_QUIET)
foreach(path IN LISTS without_usr)
    string(FIND "${found}" "${path}\n" position)
    if(position EQUAL -1)
        message(FATAL_ERROR "No Debian package has ${path}, so its licence is not known")
    endif()
endforeach()
string(REGEX MATCHALL "[^\n]+" owners "${found}")
list(TRANSFORM owners REPLACE ":.*" "")
list(REMOVE_DUPLICATES owners)

set(licenses ${root}/share/licenses)
file(GLOB common_licenses /usr/share/common-licenses/*)
foreach(path IN LISTS common_licenses)
    bundle(${path} share/licenses/common-licenses)
endforeach()
foreach(package IN LISTS owners)
    file(COPY_FILE /usr/share/doc/${package}/copyright ${licenses}/${package}.txt)
endforeach()
execute_process(COMMAND dpkg-query --show [[--showformat=${Package} ${source:Package}=${source:Version}\n]] ${owners}
                OUTPUT_FILE ${licenses}/packages.txt COMMAND_ERROR_IS_FATAL ANY)
