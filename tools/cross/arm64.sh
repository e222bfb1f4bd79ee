#!/usr/bin/env bash
# Builds for Debian on AArch64, and runs the tests under QEMU.
#
#   arm64.sh            a sample: the modules whose code depends on the processor
#   arm64.sh --all      every module that starts no other program
#   arm64.sh MODULE...  those modules
set -euo pipefail
cd "$(dirname "$0")/../.."
source tools/dependencies.sh
source tools/cross/common.sh

modules=(determinism arm64 c collide)
if [[ ${1:-} == --all ]]; then
    modules+=(base draw format grid image level model path rules surface)
elif (($#)); then
    modules=("$@")
fi

install_packages cross arm64
install_conda_environment .deps/arm64/toolchain gxx_impl_linux-aarch64 sysroot_linux-aarch64
packages=(libc6-dev libturbojpeg0-dev lib{pugixml,simdjson,deflate,zstd,hwy,spng,webp,stb,isal,gtest,gmock,rapidcheck,cli11}-dev)
if ! is_complete .deps/arm64/sysroot "${packages[*]}"; then
    rm -rf .deps/arm64/sysroot
    fetch_debian_packages arm64 .deps/arm64/sysroot "${packages[@]}"
    mark_complete .deps/arm64/sysroot "${packages[*]}"
fi

test_port arm64 "${modules[@]}"
