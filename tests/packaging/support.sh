# What each script here begins with. SOURCE, BUILD, CMAKE and CXX come from CMakeLists.txt.
set -euo pipefail
export LC_ALL=C.UTF-8

scratch=$BUILD/tests/packaging/$(basename "$0" .sh)
rm -rf "$scratch"
mkdir -p "$scratch"
cd "$scratch"

fail() {
    echo "FAIL: $*" >&2
    exit 1
}

skip_without() {
    local tool
    for tool; do
        command -v "$tool" >/dev/null || [[ -f $tool ]] || { echo "SKIP: $tool is missing"; exit 77; }
    done
}

# Gives a packaged program its main jobs: a run, a bad file, a video and the window. The loader
# notes in loaded.* what it loads.
exercise() (
    export HOME=$PWD
    unset "${!XDG_@}"
    traced=(env LD_DEBUG=libs "LD_DEBUG_OUTPUT=$PWD/loaded" "$@")

    "${traced[@]}" run one-to-one --items 1234 >report
    grep -q '1234 completed' report || fail "the run gave $(<report)"

    # The exception crosses from toml++, with Debian's libstdc++, into the program, with its own.
    echo 'title = "unclosed' >bad.toml
    "${traced[@]}" check bad.toml 2>message || status=$?
    [[ ${status-0} == 2 && $(<message) == *bad.toml:1:* ]] || fail "a bad file gave $(<message)"

    "${traced[@]}" record chain -o film.mp4 --duration 0.2 --size 640x360
    [[ -s film.mp4 ]] || fail "no video was written"

    # Qt logs each frame, and the first shows that the window's QML has loaded.
    xvfb-run --auto-servernum bash -c '
        QT_LOGGING_RULES=qt.scenegraph.time.renderloop=true "$@" 2>log &
        while kill -0 $! && ! grep -qs "Frame rendered" log; do sleep 0.2; done
        kill $!' - "${traced[@]}" || fail "the window did not open: $(<log)"
    if grep -v 'Frame rendered\|XDG_RUNTIME_DIR' log; then
        fail "the window warned"
    fi
    sed -n 's/.*calling init: //p' loaded.* | sort -u >libraries
)

# The file itself, since a newer compiler may have taken over the link to it.
debians_library() {
    dpkg-query --listfiles "$1:$(dpkg --print-architecture)" | grep -E '\.so\.[0-9.]+$' | sort | tail -n 1
}

# These two read --help in their own way, so as not to share a mistake with the generator.
commands_of() {
    "$1" --help | awk 'tolower($0) == "subcommands:" { found = 1 } found && /^  [a-z]/ { print $1 }'
}

options_of() {
    "$@" --help | option_names
}

# Those that begin a line of the input, sorted.
option_names() {
    sed -nE 's/^ {1,12}((-., *)?--[a-z-]+).*/\1/p' | tr -s ', ' '\n' | sort
}
