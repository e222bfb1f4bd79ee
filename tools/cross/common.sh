# Functions that the ports share. Sourced from the project's root, after tools/dependencies.sh.
#
# A port keeps its toolchain and dependencies in .deps/PORT, and builds into build/PORT with the preset of its name.

job_count=$(getconf _NPROCESSORS_ONLN)
if command -v ccache >/dev/null; then
    export CMAKE_C_COMPILER_LAUNCHER=ccache CMAKE_CXX_COMPILER_LAUNCHER=ccache
fi
# These describe the host's compiler.
unset CC CXX CFLAGS CXXFLAGS CPPFLAGS LDFLAGS CPATH LIBRARY_PATH PKG_CONFIG_PATH

# run_apt DIRECTORY ARCHITECTURE ARGS...: apt-get with its lists and archives in DIRECTORY, for a system of ARCHITECTURE
# on which nothing is installed. It reads the system's sources and leaves the system's state alone.
run_apt() {
    local directory=$1 architecture=$2
    apt-get -qq -o Dir::Etc::SourceList="$directory/sources.list" -o Dir::Etc::SourceParts="$directory/parts" \
        -o Dir::State::Lists="$directory/lists" -o Dir::State::status="$directory/status" -o Dir::Cache="$directory/cache" \
        -o APT::Architecture="$architecture" -o APT::Architectures="$architecture" -o APT::Sandbox::User="$(id -un)" \
        -o Debug::NoLocking=true "${@:3}"
}

# write_apt_sources DIRECTORY TYPE [SUITE...]: copies the system's sources into DIRECTORY as entries of TYPE, deb or
# deb-src, and adds each SUITE from the first mirror.
write_apt_sources() {
    local directory=$1 type=$2 system_list system_parts file mirror suite
    eval "$(apt-config shell system_list Dir::Etc::SourceList/f system_parts Dir::Etc::SourceParts/d)"
    mkdir -p "$directory"/{parts,lists/partial,cache/archives/partial}
    touch "$directory"/{status,sources.list}
    # Other vendors' repositories may have neither sources nor the architecture.
    for file in "$system_list" "$system_parts"/*.list; do
        [[ ! -e $file ]] || sed -nE "s/^deb (.*debian.* main( .*)?)$/$type \1/p" "$file" >>"$directory/sources.list"
    done
    for file in "$system_parts"/*.sources; do
        [[ -e $file ]] && grep -q debian-archive "$file" || continue
        sed -E -e "s/^Types:.*/Types: $type/" -e '/^Architectures:/d' "$file" >"$directory/parts/${file##*/}"
    done
    mirror=$(cat "$directory"/{sources.list,parts/*} 2>/dev/null | sed -nE 's/^(URIs:|deb(-src)?( \[.*\])?) +([^ ]+).*/\4/p' |
        sed -n 1p || true)
    for suite in "${@:3}"; do
        echo "$type [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $suite main" >>"$directory/sources.list"
    done
}

# fetch_debian_packages KIND DIRECTORY PACKAGE...: downloads through the system's mirror and unpacks into DIRECTORY.
#   KIND source: each source package, with Debian's patches applied, in DIRECTORY/PACKAGE. PACKAGE/SUITE takes it
#     from another release of Debian.
#   KIND an architecture: the binary packages and their dependencies, as a sysroot.
fetch_debian_packages() {
    local kind=$1 directory=$2 architecture=$1 type=deb package file apt_directory qualified_packages=()
    shift 2
    [[ $kind != source ]] || type=deb-src architecture=$(dpkg --print-architecture)
    mkdir -p "$directory"
    apt_directory=$(realpath "$directory")/.apt
    rm -rf "$apt_directory"
    echo "Fetching Debian's $kind packages: $*" >&2
    write_apt_sources "$apt_directory" $type $(printf '%s\n' "$@" | sed -n 's|.*/||p' | sort -u)
    run_apt "$apt_directory" "$architecture" update >&2
    if [[ $kind == source ]]; then
        # Without a suite, apt would take the highest version among all that were added.
        for package in "$@"; do
            [[ $package == */* ]] || package+=/$(source /etc/os-release && echo "$VERSION_CODENAME")
            qualified_packages+=("$package")
        done
        (cd "$apt_directory" &&
            run_apt "$apt_directory" "$architecture" source --download-only --only-source "${qualified_packages[@]}" >/dev/null)
        for package in "${@%/*}"; do
            rm -rf "${directory:?}/$package"
            # apt has verified the files against the archive's signature.
            dpkg-source --no-check --no-copy -q -x "$apt_directory/$package"_*.dsc "$directory/$package" >/dev/null
        done
    else
        run_apt "$apt_directory" "$architecture" install -y --download-only --no-install-recommends "$@" >&2
        for file in "$apt_directory"/cache/archives/*.deb; do
            dpkg -x "$file" "$directory"
        done
        # An absolute link would point into the host's root.
        find "$directory" -type l -lname '/*' | while read -r file; do
            ln -sfnr "$directory$(readlink "$file")" "$file"
        done
    fi
    rm -rf "$apt_directory"
}

# is_complete DIRECTORY KEY, mark_complete DIRECTORY KEY: whether DIRECTORY was installed to the end from inputs KEY.
is_complete() { [[ -e $1/complete && $(<"$1/complete") == "$2" ]]; }
mark_complete() { echo "$2" >"$1/complete"; }

# install_conda_environment DIRECTORY SPECIFICATION...: conda-forge's packages, in an environment of their own.
install_conda_environment() {
    local directory=$1 conda
    shift
    is_complete "$directory" "$*" && return
    conda=$(command -v micromamba || command -v mamba || command -v conda) ||
        { echo "Cross builds need micromamba, mamba or conda, to install: $*" >&2; return 1; }
    echo "Installing $* into $directory" >&2
    rm -rf "$directory"
    "$conda" create --quiet --yes --prefix "$(realpath -m "$directory")" --override-channels -c conda-forge "$@" >&2
    mark_complete "$directory" "$*"
}

# build_dependencies PORT TOOLCHAIN_FILE PACKAGE...: builds those of Debian's source packages that .deps/PORT/prefix
# lacks, with tools/cross/dependencies, and installs them there. A change to a recipe rebuilds them all.
build_dependencies() {
    local root=$PWD/.deps/$1 toolchain_file=$2 key package unfetched=() unbuilt=()
    shift 2
    key=$(cat "$toolchain_file" tools/cross/dependencies/* | sha256sum)
    is_complete "$root/prefix" "$key" || rm -rf "$root/prefix"
    for package in "$@"; do
        is_complete ".deps/sources/${package%/*}" "$package" || unfetched+=("$package")
        [[ -e $root/prefix/packages/${package%/*} ]] || unbuilt+=("${package%/*}")
    done
    ((${#unbuilt[@]} > 0)) || return 0
    ((${#unfetched[@]} == 0)) || fetch_debian_packages source .deps/sources "${unfetched[@]}"
    for package in "${unfetched[@]}"; do
        mark_complete ".deps/sources/${package%/*}" "$package"
    done

    echo "Building ${unbuilt[*]}" >&2
    rm -rf "$root/build"
    run_quietly cmake -S tools/cross/dependencies -B "$root/build" -G Ninja --toolchain "$(realpath "$toolchain_file")" \
        -DCMAKE_INSTALL_PREFIX="$root/prefix" -DSOURCES="$PWD/.deps/sources" -DPACKAGES="$(IFS=';'; echo "${unbuilt[*]}")"
    run_quietly cmake --build "$root/build" --parallel "$job_count" --target install
    mkdir -p "$root/prefix/packages"
    (cd "$root/prefix/packages" && touch "${unbuilt[@]}")
    mark_complete "$root/prefix" "$key"
}

# run_quietly COMMAND...: prints the command's output only if it fails.
run_quietly() {
    local output
    output=$("$@" 2>&1) || { echo "$output" >&2; return 1; }
}

# build_port PRESET [TARGET...]
build_port() {
    local preset=$1
    shift
    run_quietly cmake --preset "$preset"
    cmake --build "build/$preset" --parallel "$job_count" ${1:+--target "$@"}
}

# test_port PRESET MODULE...: builds the programs test_MODULE, and runs the tests that have those labels.
test_port() {
    local preset=$1
    shift
    build_port "$preset" "${@/#/test_}"
    ctest --test-dir "build/$preset" --parallel "$job_count" --output-on-failure --no-tests=error \
        --label-regex "^($(IFS='|'; echo "$*"))$"
}
