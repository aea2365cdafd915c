# An outside project fetches the engine from a git URL, and builds it with no other package.
source "$(dirname "$0")/support.sh"
skip_without git

# A repository of its own, since the source may be no checkout or have uncommitted work.
unset "${!GIT_@}"
export GIT_CONFIG_GLOBAL=/dev/null
mkdir origin
cp -r "$SOURCE/CMakeLists.txt" "$SOURCE/src" "$SOURCE/packaging" origin
git -C origin init --quiet --initial-branch main
git -C origin add .
git -C origin -c user.name=test -c user.email=test@kanbanflow.invalid commit --quiet --message Source

"$CMAKE" -S "$SOURCE/tests/packaging/fetching" -B build -G "$1" -DURL="file://$PWD/origin"
"$CMAKE" --build build --parallel 2
build/fetching
