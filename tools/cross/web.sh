#!/usr/bin/env bash
# Builds for WebAssembly with Emscripten, runs a sample of the tests under Node.js, and tests the pages in Chromium.
#
#   web.sh            everything
#   web.sh MODULE...  those of: determinism c web_format web_level pages
set -euo pipefail
cd "$(dirname "$0")/../.."
source tools/dependencies.sh
source tools/cross/common.sh

install_emscripten() {
    local toolchain=$PWD/.deps/web/toolchain emscripten libraries
    install_conda_environment "$toolchain" emscripten=4.0.9
    # The package depends on Binaryen 117, which rejects options that its emcc passes.
    install_conda_environment .deps/web/binaryen binaryen=121
    emscripten=$(dirname "$(realpath "$toolchain/bin/emcc")")
    sed -i "s|^BINARYEN_ROOT.*|BINARYEN_ROOT = '$PWD/.deps/web/binaryen'|" "$emscripten/.emscripten"
    # The included libc is optimized and differs from the release variant, which takes over a minute to build, only by
    # its assertions.
    libraries=$emscripten/cache/sysroot/lib/wasm32-emscripten
    [[ -e $libraries/libc.a ]] || ln "$libraries/libc-debug.a" "$libraries/libc.a"
    export EMSDK_PYTHON=$toolchain/bin/python3
}

# Installs what the pages' tests need, and checks the JavaScript with tsc and ESLint.
prepare_page_tests() {
    install_packages web
    local key
    key=$(sha256sum tests/web/package-lock.json)
    if ! is_complete tests/web/node_modules "$key"; then
        run_quietly npm --prefix tests/web ci --ignore-scripts --no-audit --no-fund
        mark_complete tests/web/node_modules "$key"
    fi
    run_quietly npm --prefix tests/web run lint
}

modules=("$@")
(($#)) || modules=(determinism c web_format web_level pages)
# Starting emcc is slow, so ccache must not start it a second time to preprocess.
export CCACHE_DEPEND=1

command -v npm >/dev/null || { echo "The web port needs Node.js 26 and npm on the PATH." >&2; exit 1; }
install_packages cross
prepare_page_tests &
preparation=$!
install_emscripten
build_dependencies web cmake/toolchains/web.cmake pugixml simdjson libdeflate libzstd highway fast-float libstb zlib libspng \
    libisal libsdl2 googletest rapidcheck
wait $preparation
test_port web "${modules[@]}"
