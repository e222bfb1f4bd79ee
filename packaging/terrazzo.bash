# Completion for bash, and for zsh after `autoload bashcompinit && bashcompinit`. It reads the program's own help.
_terrazzo() {
    local word=${COMP_WORDS[COMP_CWORD]} choices
    if ((COMP_CWORD == 1)); then
        choices="$("$1" --help | sed -n '/^Subcommands:/,$s/^  \([a-z]*\) .*/\1/p') --help --version"
    elif [[ $word == -* ]]; then
        choices=$("$1" "${COMP_WORDS[1]}" --help | grep -E '^  -' | cut -d' ' -f3 | grep -oE -- '--[a-z-]+')
    fi
    COMPREPLY=($(compgen -W "${choices:-}" -- "$word"))
}
complete -o default -F _terrazzo terrazzo
