# Installs what ./run needs. Sourced from the project's root.

packages_build="binutils ninja-build pkgconf libpugixml-dev libsimdjson-dev libdeflate-dev libzstd-dev libhwy-dev
    libspng-dev libturbojpeg0-dev libwebp-dev libstb-dev libisal-dev libtiff-dev librsvg2-dev
    libfreetype-dev libfontconfig-dev libraqm-dev libfribidi-dev libunibreak-dev fonts-dejavu-core
    libcli11-dev libsdl2-dev glslang-tools libbox2d-dev"
packages_test="git python3 libgtest-dev libgmock-dev librapidcheck-dev libegl-dev libgles-dev libopengl-dev libegl-mesa0 libgl1-mesa-dri
    mesa-vulkan-drivers"
packages_package="doxygen dpkg-dev file git pkgconf"
packages_bench="tiled libtiled-dev qtbase5-dev libtcod-dev"
packages_lint="clang-22 clang-format-22 clang-tidy-22"
packages_sanitize="clang-22 libclang-rt-22-dev llvm-22"
packages_cross="dpkg-dev ninja-build pkgconf"
packages_windows="wine wine64 xvfb xauth libgl1 libglx-mesa0 libgl1-mesa-dri"
packages_arm64="qemu-user"
packages_web="chromium fonts-dejavu-core"
packages_conformance="python3-numpy python3-pil zstd tiled qemu-user"

# Debian 12 has neither, so they are not installed from here.
require_toolchain() {
    local cmake_version
    cmake_version=$(cmake --version 2>/dev/null | sed -n 's/^cmake version //p' || true)
    if command -v "${CXX:-c++}" >/dev/null && printf '4.4\n%s\n' "$cmake_version" | sort -VC; then
        return
    fi
    echo "Terrazzo needs CMake 4.4, and GCC 16 or Clang 22, on the PATH. conda-forge has them, as cmake and gxx." >&2
    exit 1
}

# install_packages GROUP...: Debian's packages of the groups above.
install_packages() {
    local group package required="" missing=""
    for group in "$@"; do
        group=packages_$group
        required+=" ${!group}"
    done
    if ! command -v apt-get >/dev/null; then
        echo "This is not Debian. Have your system's equivalents of these installed:" $required >&2
        return
    fi
    for package in $required; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=" $package"
    done
    [[ -n $missing ]] || return 0
    echo "Installing$missing" >&2
    local as_root=env
    ((EUID == 0)) || as_root="sudo env"
    $as_root apt-get update -qq >&2
    $as_root DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing >/dev/null
}

# install_conda_parts DIRECTORY...: what Debian 12 lacks, from conda-forge into .deps/DIRECTORY. SDL3 brings many
# libraries with it, so it has a directory of its own that only the SDL3 adapter sees.
install_conda_parts() {
    local directory conda packages
    conda=$(command -v micromamba || command -v mamba || command -v conda || true)
    for directory in "$@"; do
        [[ ! -e .deps/$directory/complete ]] || continue
        packages=sdl3
        [[ $directory == core ]] && packages="--no-deps entt=3.16 quickjs=2025.09.13"
        [[ $directory == ruff ]] && packages="--no-deps ruff=0.16"
        if [[ -z $conda ]]; then
            echo "Without micromamba, mamba or conda, these are left out unless installed: ${packages#--no-deps }" >&2
            continue
        fi
        echo "Installing ${packages#--no-deps } into .deps/$directory" >&2
        rm -rf ".deps/$directory"
        "$conda" create --quiet --yes --prefix "$PWD/.deps/$directory" --override-channels -c conda-forge $packages >&2
        touch ".deps/$directory/complete"
    done
}
