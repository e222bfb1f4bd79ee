#!/usr/bin/env bash
# Checks saving and code generation against a conformance kit. Run it from the project's root after `./run test`.
# Usage: tests/conformance/data.sh [KIT]
set -euo pipefail
kit=${1:-../shared/conformance}
build=build/release
terrazzo=$build/bin/terrazzo
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
source tools/dependencies.sh
install_packages conformance
cmake --build $build --target terrazzo_cli conformance_round_trip

"$kit/conform.py" data $terrazzo --known tests/conformance/known-data.tsv
"$kit/conform.py" lua $terrazzo --known tests/conformance/known-lua.tsv
"$kit/conform.py" automap $terrazzo
$build/bin/conformance_round_trip "$kit/maps"

# Tiled opens what we write, in each syntax and encoding, and finds the same cells and objects in it.
count_content() { $terrazzo info --json "$1" | grep -E '^ +"(tiles|objects|count)": [0-9]'; }
opened=0
for map in examples/assets/{platformer/level,tactics/hexagonal}.tmx "$kit"/maps/features/{encoding-zlib-infinite,template-other-firstgid}.tmx; do
    for form in {csv,base64,gzip,zlib,zstd}.{tmx,json}; do
        $terrazzo convert --encoding "${form%.*}" "$map" "$scratch/$form"
        QT_QPA_PLATFORM=offscreen tiled --export-map tmx "$scratch/$form" "$scratch/by-tiled.tmx" 2>"$scratch/log" || { cat "$scratch/log"; exit 1; }
        diff <(count_content "$map") <(count_content "$scratch/by-tiled.tmx")
        opened=$((opened + 1))
    done
done
echo "tiled: opened $opened files"

# The header generated from each project compiles, and reads that project's maps.
echo '#include "read_generated.hpp"' >"$scratch/main.cpp"
calls="" number=0
while IFS= read -r project; do
    name=project$((++number))
    $terrazzo codegen "$project" --namespace $name -o "$scratch/$name.hpp"
    echo "#include \"$name.hpp\"" >>"$scratch/main.cpp"
    structs=$(sed -n "s/^struct \(.*\) {$/$name::\1/p" "$scratch/$name.hpp" | paste -sd,)
    calls+="tz::test::GeneratedReader<$structs>().read_maps_of(R\"($project)\");"
done < <(find "$kit/maps" -name '*.tiled-project' | sort)
echo "int main() { $calls }" >>"$scratch/main.cpp"
c++ -std=c++23 -Wall -Wextra -Wno-missing-field-initializers -Werror -Iinclude -Itests/conformance "$scratch/main.cpp" $build/src/libterrazzo.a \
    -lpugixml -lsimdjson -ldeflate -lzstd -o "$scratch/read"
"$scratch/read" >"$scratch/log"
grep -v '^FAIL' "$scratch/log"
# Six of the kit's colors end in "!", so they are not colors: exactly these must fail.
diff <(sed -n 's|^FAIL .*/\([^/]*\): error: the property "\(.*\)" is of type string, not color$|\1 \2|p; /^FAIL/p' "$scratch/log" | sort) - <<'END'
level.tmx from_color_a
level.tmx map_black_to
level.tmx map_black_to
level.tmx map_black_to
level.tmx text_bg
level.tmx text_bg
END
