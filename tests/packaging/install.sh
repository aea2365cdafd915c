# An installation works after a move, and points at neither the source nor the build.
source "$(dirname "$0")/support.sh"
prefix=$1

"$CMAKE" --install "$BUILD" --prefix "$PWD/first" >/dev/null
mv first "$prefix"

if grep -rIlF -e "$SOURCE/" -e "$BUILD/" "$prefix"; then
    fail "these files name the source or the build"
fi
"$prefix/bin/kanbanflow" record lesson-1 -o still.png --size 640x360
[[ -s still.png ]] || fail "no still was written"
