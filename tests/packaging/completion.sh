# Completion offers what --help lists, and the right values after an option.
source "$(dirname "$0")/support.sh"
library=/usr/share/bash-completion/bash_completion
skip_without $library
program=$1/bin/kanbanflow
PATH=$1/bin:$PATH
set +eu
source $library
source "$1/share/bash-completion/completions/kanbanflow"

# expect TYPED OFFERS...
expect() {
    COMP_LINE="kanbanflow $1" COMP_POINT=$((${#1} + 11)) COMPREPLY=()
    read -ra COMP_WORDS <<<"$COMP_LINE"
    [[ $1 == *' ' ]] && COMP_WORDS+=('')
    COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
    _kanbanflow kanbanflow 2>/dev/null
    diff <(printf '%s\n' "${@:2}" | sort) <(printf '%s\n' "${COMPREPLY[@]}" | sort) || fail "after \"$1\""
}

[[ $(complete -p kanbanflow) == *'-F _kanbanflow'* ]] || fail "it is not registered"
expect '-' $(options_of "$program")
for command in $(commands_of "$program"); do
    expect "${command%?}" "$command" $("$program" lessons | grep -o "^${command%?}[^ ]*")
    expect "$command -" $(options_of "$program" "$command")
done

touch slow.toml slow.csv
expect 'run slow' slow.toml slow-consumer
expect 'import slow' slow.toml slow.csv
expect 'record lesson-1' lesson-1 lesson-10 lesson-11 lesson-12 lesson-13 lesson-14 lesson-15
expect 'run chain --clock ' real virtual
expect '--theme d' dark
expect 'run chain --items '
expect 'record chain -o slow.c' slow.csv
