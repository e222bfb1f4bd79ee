#!/usr/bin/env bash
# Builds and runs a user's program in each way of getting Terrazzo, outside the checkout, and compares its picture with
# that of `terrazzo render`. Run it from the project's root after `./run package`. FetchContent gets the last commit.
set -euo pipefail
root=$PWD
map=$root/examples/assets/tactics/hexagonal.tmx
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cp -r tests/packages "$scratch/game"
cd "$scratch"

mkdir archive deb
tar -xzf "$root"/build/release/packages/terrazzo-*.tar.gz -C archive --strip-components=1
dpkg-deb -x "$root"/build/release/packages/terrazzo_*.deb deb
deb/usr/bin/terrazzo --version
deb/usr/bin/terrazzo render "$map" expected.png
grep -q find_waypoints deb/usr/share/doc/terrazzo/reference/classtz_1_1Pathfinder.html
grep -q '^\.SS render' deb/usr/share/man/man1/terrazzo.1*
(
    source deb/usr/share/bash-completion/completions/terrazzo
    COMP_WORDS=(terrazzo render --no-sm) COMP_CWORD=2
    _terrazzo deb/usr/bin/terrazzo
    [[ ${COMPREPLY[*]} == --no-smoothing ]]
)

check() {
    "$1/game" "$map" "$1.png"
    cmp expected.png "$1.png"
    echo "packages: $1 works"
}

with_cmake() {
    { cmake -S game -B "$1" -G Ninja -DWAY="$1" -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0 "${@:2}" &&
        cmake --build "$1" --parallel "$(nproc)"; } >log 2>&1 || { cat log; exit 1; }
    check "$1"
}

with_cmake find_package -DFROM="$scratch/archive" -DMAP="$map"
grep -q hexsidelength find_package/maps/hexagonal.tmj
mkdir pkg-config
c++ -std=c++23 game/game.cpp -o pkg-config/game \
    $(PKG_CONFIG_PATH=$(dirname "$(find deb -name terrazzo.pc)") pkg-config --cflags --libs terrazzo-image)
check pkg-config

# The shared C library must not need the compiler's C++ runtime, which is newer than the system's.
c_library_directory=$PWD/$(dirname "$(find deb -name libterrazzo_c.so)")
readelf -d "$c_library_directory/libterrazzo_c.so" | awk '/libstdc\+\+/ { print; exit 1 }'
mkdir c
cc -std=c99 game/game.c -o c/game $(PKG_CONFIG_PATH=$c_library_directory/pkgconfig pkg-config --cflags --libs terrazzo-c)
LD_LIBRARY_PATH=$c_library_directory check c
for variant in c c_shared; do
    mkdir "find_package_$variant"
    cp "find_package/game_$variant" "find_package_$variant/game"
    check "find_package_$variant"
done

with_cmake FetchContent -DFROM="file://$root" -DCOMMIT="$(git -C "$root" rev-parse HEAD)" -DCMAKE_CXX_COMPILER=clang++-22 \
    -DBUILD_SHARED_LIBS=ON
# FetchContent calls add_subdirectory, so this way only needs to configure.
cmake -S game -B add_subdirectory -G Ninja -DWAY=add_subdirectory -DFROM="$root" >log 2>&1 || { cat log; exit 1; }
