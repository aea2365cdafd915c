# The .deb has every part, and depends on Qt's libraries and on each QML module that qml/ imports.
# Its program works with Debian's libstdc++, whichever one this machine prefers.
source "$(dirname "$0")/support.sh"
skip_without dpkg-shlibdeps file xvfb-run

"$1" --config "$BUILD/CPackConfig.cmake" -G DEB -B "$PWD" -D CPACK_DEBIAN_COMPRESSION_TYPE=zstd

dpkg-deb --contents ./*.deb >contents
for file in bin/kanbanflow include/kanbanflow/flow.h KanbanFlowConfig.cmake man1/kanbanflow.1.gz \
    completions/kanbanflow kanbanflow.desktop kanbanflow/copyright; do
    grep -q " ./usr/.*$file$" contents || fail "$file is missing"
done

dpkg-deb --field ./*.deb Depends | tr , '\n' | awk '{ print $1 }' >depends
modules=$(grep -rhoE '^import Qt[A-Za-z]+(\.[A-Za-z]+)?' "$SOURCE/qml" | sort -u | tr A-Z. a-z- | sed 's/import /qml6-module-/')
for package in libqt6charts6 libgcc-s1 ffmpeg $modules; do
    grep -qx "$package" depends || fail "it does not depend on $package"
done

dpkg-deb --extract ./*.deb root
mkdir stock
ln -s "$(debians_library libstdc++6)" stock/libstdc++.so.6
ln -s "$(debians_library libgcc-s1)" stock/libgcc_s.so.1
exercise "LD_LIBRARY_PATH=$PWD/stock" root/usr/bin/kanbanflow
diff <(grep 'libstdc++\|libgcc_s' libraries) <(ls "$PWD"/stock/*) || fail "Debian's runtime was not used"
