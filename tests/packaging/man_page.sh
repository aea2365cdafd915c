# Each command's part of the man page has the options of its --help, and no others.
source "$(dirname "$0")/support.sh"
skip_without man
program=$1/bin/kanbanflow

MANWIDTH=200 man --warnings --local-file "$1/share/man/man1/kanbanflow.1" >page 2>warnings
[[ ! -s warnings ]] || fail "$(<warnings)"

options_under() {
    awk -v heading="$1" '/^(   )?[^ ]/ { inside = $0 ~ heading; next } inside' page | option_names
}

diff <(options_of "$program") <(options_under '^OPTIONS') || fail "the window's options differ"
commands=$(commands_of "$program")
[[ $commands == *record* ]] || fail "--help lists no commands"
for command in $commands; do
    grep -q "^   kanbanflow $command" page || fail "$command is missing"
    diff <(options_of "$program" "$command" | grep -vxE -- '-h|--help') <(options_under "^   kanbanflow $command") ||
        fail "the options of $command differ"
done
