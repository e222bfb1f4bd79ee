#!/usr/bin/env bash
# Checks the includes and imports of the project in the working directory against docs/architecture.md:
# - a module uses only modules in earlier rows of the table there;
# - it includes another module's private headers only from src/base or src/<module>/interface, and only from src;
# - no headers, and no JavaScript modules, form a cycle.
set -euo pipefail

# Prints "file dependency" for each include or import that resolves to a file of the project.
list_dependencies() {
    local file name candidate
    grep -rE "^#include [<\"]|^(import|export|\}).* from '\./|^import '\./" include src adapters apps examples bench \
        --include='*.[ch]pp' --include='*.js' |
        sed -E "s%^([^:]*):[^<\"']*[<\"'](\./)?([^>\"']*).*%\1 \3%" |
        while read -r file name; do
            for candidate in "${file%/*}/$name" "src/$name" "include/$name"; do
                [[ ! -f $candidate ]] || { echo "$file $candidate"; break; }
            done
        done
}

dependencies=$(list_dependencies | sed -E ':a; s%[^/ ]+/\.\./%%; ta')
status=0

awk '
    function get_module(path, parts) {
        split(path, parts, "[/.]")
        if (parts[1] == "include")
            return parts[3]
        return parts[1] == "src" ? parts[2] : parts[1]
    }
    function report(message) {
        print $1 ": " message
        failed = 1
    }
    FILENAME == ARGV[1] {
        if ($0 ~ /^\| [0-9] \| `[a-z]+` /)
            row[substr($4, 2, length($4) - 2)] = $2
        next
    }
    {
        user = get_module($1)
        used = get_module($2)
    }
    $1 ~ /^src\// && !(user in row) { report("the table of modules lacks " user) }
    user == used || !(used in row) { next }
    $2 ~ /^src\// && ($1 !~ /^src\// || $2 !~ /^src\/(base|[a-z]+\/interface)\//) { report("includes the private header " $2) }
    (user in row) && row[used] >= row[user] { report(user " may not use " used) }
    END { exit failed }
' docs/architecture.md - <<<"$dependencies" || status=1

# tsort lists the files of each cycle on standard error. A Highway kernel includes itself, which it ignores.
tsort <<<"$dependencies" >/dev/null || status=1
exit $status
