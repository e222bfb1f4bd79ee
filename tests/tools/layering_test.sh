#!/usr/bin/env bash
# Runs tools/check_layering.sh on a small project that breaks one rule at a time.
set -euo pipefail
project=$1
directory=$(mktemp -d)
trap 'rm -rf "$directory"' EXIT
cd "$directory"

mkdir -p docs include/terrazzo/draw src/{base,model/interface,grid,script/api} adapters apps examples bench
cp "$project/docs/architecture.md" docs
touch include/terrazzo/draw/scene.hpp src/base/text.hpp src/model/{private,interface/shared}.hpp src/script/api/b.js
printf '#include "%s"\n' base/text.hpp model/interface/shared.hpp >src/grid/a.hpp
echo "import {b} from './b.js';" >src/script/api/a.js
bash "$project/tools/check_layering.sh"

# expect_rejected FILE LINE MESSAGE
expect_rejected() {
    echo "$2" >"$1"
    if LC_ALL=C bash "$project/tools/check_layering.sh" >output 2>&1 || ! grep -q "$3" output; then
        echo "Expected \"$3\" for $1, got: $(cat output)"
        exit 1
    fi
    : >"$1"
}

expect_rejected src/grid/b.cpp '#include "model/private.hpp"' 'private header'
expect_rejected src/grid/b.cpp '#include "../model/private.hpp"' 'private header'
expect_rejected apps/main.cpp '#include "base/text.hpp"' 'private header'
expect_rejected src/grid/b.cpp '#include <terrazzo/draw/scene.hpp>' 'grid may not use draw'
expect_rejected src/script/api/b.js "import {a} from './a.js';" 'loop'
