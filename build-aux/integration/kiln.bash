# shellcheck shell=bash
# Bash completion for kiln. It takes commands, options and targets from the program itself.

# The first word of each indented line.
_kiln_listed() {
    "$@" 2>/dev/null | sed -n 's/^  \([^ ][^ ]*\).*/\1/p'
}

# Completes the last word of a target: its environment, a feature or a setting.
_kiln_target_words() {
    local kiln=$1 spec=$2 pattern='^(opencl|vulkan)[0-9]'
    local head=${spec%"${spec##*[-+,]}"}
    case $head in
    *,) pattern='=' ;;
    ?*) pattern='^(all|auto|cl_|__opencl|SPV_|VK_|[a-z0-9]+[A-Z]|maintenance)[^=]*$' ;;
    esac
    local word
    _kiln_listed "$kiln" targets | sed 's/^+//; s/=.*/=/' | grep -E "$pattern" |
        while read -r word; do echo "$head$word"; done
}

_kiln() {
    local kiln=$1 current=$2 previous=$3 command=compile words
    local commands
    commands=$(_kiln_listed "$kiln" --help)
    if ((COMP_CWORD > 1)) && grep -qxF -e "${COMP_WORDS[1]}" <<<"$commands"; then
        command=${COMP_WORDS[1]}
    fi
    # Bash breaks --option=value into three words.
    if [[ $previous == = ]]; then previous=${COMP_WORDS[COMP_CWORD - 2]}; fi

    if [[ $previous == --target || $previous == targets ]]; then
        words=$(_kiln_target_words "$kiln" "$current")
    elif [[ $previous == --emit ]]; then
        words='fatbin spirv asm llvm c'
    elif [[ $previous == -cl-std ]]; then
        words='CL1.2 CL2.0 CL3.0 CL3.1 CLC++1.0 CLC++2021'
    elif [[ $current == -* ]]; then
        words="--help $(_kiln_listed "$kiln" "$command" --help | sed 's/^-W[A-Z]*$/-W/; s/LEVEL$//; s/OPTION$//')"
    elif ((COMP_CWORD == 1)); then
        words=$commands
    fi
    # With no match, bash completes file names.
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}

complete -o default -F _kiln kiln
