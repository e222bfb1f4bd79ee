#!/usr/bin/env bash
# convert_maps_test.sh SOURCE_DIRECTORY PROGRAM CMAKE: builds a project that calls terrazzo_convert_maps.
set -euo pipefail
source_directory=$1 program=$2 cmake=$3
directory=$(mktemp -d)
trap 'rm -rf "$directory"' EXIT
mkdir -p "$directory/my game/maps/caves"
cd "$directory/my game"

cat >CMakeLists.txt <<END
cmake_minimum_required(VERSION 4.4)
project(game NONE)
add_executable(terrazzo::cli IMPORTED)
set_target_properties(terrazzo::cli PROPERTIES IMPORTED_LOCATION "$program")
include("$source_directory/cmake/TerrazzoConvert.cmake")
terrazzo_convert_maps(maps MAPS maps/town.tmx maps/caves/cave.tmx BASE_DIRECTORY maps
    OUTPUT_DIRECTORY data OUTPUT_EXTENSION .tmj OPTIONS --embed-tilesets)
END
echo '<map tilewidth="8" tileheight="8"/>' >maps/town.tmx
echo '<map tilewidth="8" tileheight="8"><tileset firstgid="1" source="../rock.tsx"/></map>' >maps/caves/cave.tmx
echo '<tileset name="granite"/>' >maps/rock.tsx

"$cmake" -S . -B build -G Ninja
"$cmake" --build build
grep -q tilewidth build/data/town.tmj
grep -q granite build/data/caves/cave.tmj
[[ $("$cmake" --build build) != *Converting* ]]

echo '<tileset name="basalt"/>' >maps/rock.tsx
touch -d '+1 minute' maps/rock.tsx
log=$("$cmake" --build build)
[[ $log == *cave.tmj* && $log != *town.tmj* ]]
grep -q basalt build/data/caves/cave.tmj
