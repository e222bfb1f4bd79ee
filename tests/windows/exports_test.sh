#!/usr/bin/env bash
# exports_test.sh NM SOURCE_DIRECTORY BUILD_DIRECTORY: fails if a library defines a function or a member of a class that
# the public headers name, and no DLL exports it.
set -euo pipefail
nm=$1 source_directory=$2
cd "$3"

list_functions() {
    find src adapters -name "$1" -print0 | xargs -0 "$nm" --defined-only --demangle | sed -n 's/^[0-9a-f]* T //p' | sort -u
}
# Inline functions and templates are defined in COMDAT sections, and need no export.
list_inline_functions() {
    find src adapters -name '*.obj' -print0 | xargs -0 "$nm" --defined-only | sed -n 's/^[0-9a-f]* t \.text\$//p' |
        "${nm%nm}c++filt" -n | sort -u
}

public_names=$(grep -rhE '^(class|struct) .*\{|^[A-Za-z].*\(' "$source_directory/include" --include='*.hpp' |
    grep -oE '^(class|struct)( TERRAZZO_API)? \w+|\w+\(' | grep -oE '\w+\(?$' | tr -d '(' | sort -u | paste -sd '|')
public_functions=$(comm -23 <(list_functions '*.obj') <(list_inline_functions) |
    grep -E "^tz::(detail::)?($public_names)(::[^:(]+)?(\[abi:\w+\])?\(")
missing=$(comm -23 <(echo "$public_functions") <(list_functions '*.dll.a'))

echo "$(wc -l <<<"$public_functions") public functions"
[[ -z $missing ]] || { printf 'These lack TERRAZZO_API:\n%s\n' "$missing"; exit 1; }
