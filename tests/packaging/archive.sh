# The archive's files run from a path with a space, and load only the C library from the host.
source "$(dirname "$0")/support.sh"
skip_without xvfb-run
folder="$PWD/a folder"
trap 'rm -rf "$folder"' EXIT
for component in program bundle; do
    "$CMAKE" --install "$BUILD" --component $component --prefix "$folder" >/dev/null
done
exercise "$folder/kanbanflow"
cmp "$folder/lib/libstdc++.so.6" "$(debians_library libstdc++6)" || fail "its libstdc++ is not Debian's"

# The launcher's shell and its tools are the host's, but need no more than the C library either.
for library in libqxcb libx264; do
    grep -q "^$folder/.*$library" libraries || fail "the archive's $library was not used"
done
if grep -vF "$folder" libraries | grep -vFf <(dpkg-query --listfiles libc6 | grep -o '/[^/]*\.so[.0-9]*$'); then
    fail "these came from the host"
fi

for package in libqt6core6 ffmpeg fonts-inter; do
    grep -q "^$package " "$folder/share/licenses/packages.txt" && [[ -s $folder/share/licenses/$package.txt ]] ||
        fail "the licence of $package is missing"
done
