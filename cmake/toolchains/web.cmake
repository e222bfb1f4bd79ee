# Compiles for WebAssembly with Emscripten, with SIMD and without threads, and runs the programs under Node.js.
#
# The defaults are what `./run cross web` installs. To use others, set:
#   TERRAZZO_TOOLCHAIN_ROOT  the directory that has emcc, itself or in bin/; the PATH is searched next
#   CMAKE_FIND_ROOT_PATH     the prefixes of the libraries built for WebAssembly
include(${CMAKE_CURRENT_LIST_DIR}/common.cmake)

set(TERRAZZO_TOOLCHAIN_ROOT ${TERRAZZO_DEPS_DIRECTORY}/web/toolchain CACHE PATH "Emscripten's prefix")
find_program(TERRAZZO_EMCC emcc HINTS ${TERRAZZO_TOOLCHAIN_ROOT} PATH_SUFFIXES bin NO_CMAKE_FIND_ROOT_PATH REQUIRED)
file(REAL_PATH ${TERRAZZO_EMCC} _terrazzo_emcc)
cmake_path(GET _terrazzo_emcc PARENT_PATH _terrazzo_emscripten_directory)
set(EMSCRIPTEN_SYSTEM_PROCESSOR wasm32)
include(${_terrazzo_emscripten_directory}/cmake/Modules/Platform/Emscripten.cmake)
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES TERRAZZO_EMCC EMSCRIPTEN_VERSION)
terrazzo_search_only_in(${TERRAZZO_DEPS_DIRECTORY}/web/prefix)

set(CMAKE_C_FLAGS_INIT -msimd128)
set(CMAKE_CXX_FLAGS_INIT -msimd128)
# Emscripten's default stack of 64 KiB is too small for groups and class values nested to Limits::nesting.
set(CMAKE_EXE_LINKER_FLAGS_INIT "-sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB")
# conda-forge's newest Binaryen is older than the one that emcc expects, but has every option that it passes.
string(APPEND CMAKE_EXE_LINKER_FLAGS_INIT " -Wno-version-check")
# A check that links would build the debug variants of the system libraries.
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
