#!/usr/bin/env bash
# neon_test.sh OBJDUMP SOURCE_DIRECTORY BUILD_DIRECTORY: fails unless each *_kernels.cpp was compiled for Highway's NEON
# target and no other, so that no fallback can run, and contains vector instructions.
set -euo pipefail
objdump=$1 status=0

for name in $(find "$2" -name '*_kernels.cpp' -printf '%f\n'); do
    disassembly=$("$objdump" --disassemble --demangle "$(find "$3" -name "$name.o")")
    targets=$(grep -oE '::N_[A-Z0-9_]+::' <<<"$disassembly" | tr -d : | sort -u | xargs || true)
    vector_count=$(grep -cE '\bv[0-9]+\.(16b|8h|4s|2d)\b' <<<"$disassembly" || true)
    echo "$name: target $targets, $vector_count vector instructions"
    [[ $targets =~ ^N_NEON(_WITHOUT_AES)?$ ]] && ((vector_count > 0)) || status=1
done
exit $status
