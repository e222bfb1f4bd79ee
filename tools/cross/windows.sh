#!/usr/bin/env bash
# Builds for Windows x86-64 with MinGW-w64, and runs the tests under Wine.
#
#   windows.sh            a sample: the modules whose code depends on the system
#   windows.sh --all      every module, with JPEG and WebP
#   windows.sh MODULE...  those modules
#   windows.sh --package  makes a zip, with JPEG and WebP, and runs the program in it
set -euo pipefail
cd "$(dirname "$0")/../.."
source tools/dependencies.sh
source tools/cross/common.sh

# Debian 12 has no QuickJS.
packages=(pugixml simdjson libdeflate libzstd highway libstb zlib libspng libisal quickjs/trixie libsdl2 cli11 googletest rapidcheck)
modules=(determinism windows c sdl2)
[[ ${1:-} != --* ]] || packages+=(libjpeg-turbo libwebp)
if [[ ${1:-} == --all ]]; then
    modules+=(base cli collide draw format grid image level model path rules script surface)
elif (($#)); then
    modules=("$@")
fi

install_packages cross windows
install_conda_environment .deps/windows/toolchain gxx_impl_win-64
build_dependencies windows cmake/toolchains/windows.cmake "${packages[@]}"

# A private display gives Wine OpenGL, and keeps the tests' windows off the desktop.
start_wine() {
    export WINEPREFIX=$PWD/.deps/windows/wine WINEDEBUG=-all WINEDLLOVERRIDES="mscoree,mshtml,winemenubuilder.exe=" LC_ALL=C.UTF-8
    local display
    exec {display}< <(exec Xvfb -displayfd 1 -nolisten tcp -screen 0 640x480x24 2>/dev/null)
    display_process=$!
    trap 'wineserver --kill 2>/dev/null; kill $display_process' EXIT
    read -r -u "$display" DISPLAY
    export DISPLAY=:$DISPLAY
    mkdir -p "$WINEPREFIX"
    wineserver --persistent
    wine wineboot --init >/dev/null 2>&1
}

if [[ ${1:-} != --package ]]; then
    start_wine
    runtime_directory=$(dirname "$(.deps/windows/toolchain/bin/*-g++ -print-file-name=libstdc++-6.dll)")
    WINEPATH="$(realpath "$runtime_directory");$PWD/.deps/windows/prefix/bin" test_port windows "${modules[@]}"
    exit
fi

run_quietly cmake --preset windows -DTERRAZZO_TESTS=OFF
cmake --build build/windows --parallel "$job_count"
rm -rf build/windows/packages
cpack --config build/windows/CPackConfig.cmake -G ZIP | grep 'package:'
start_wine
mkdir build/windows/packages/unpacked
cmake -E chdir build/windows/packages/unpacked cmake -E tar x "$PWD"/build/windows/packages/*.zip
wine build/windows/packages/unpacked/*/bin/terrazzo.exe render examples/assets/tactics/hexagonal.tmx build/windows/map.png
rm -r build/windows/packages/unpacked
