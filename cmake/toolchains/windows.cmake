# Cross-compiles for Windows x86-64 with MinGW-w64's GCC, and runs the programs under Wine.
#
# The defaults are what `./run cross windows` installs. To use others, set:
#   TERRAZZO_TOOLCHAIN_ROOT  the directory whose bin/ has x86_64-w64-mingw32-g++; the PATH is searched next
#   CMAKE_FIND_ROOT_PATH     the prefixes of the libraries built for Windows
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)

include(${CMAKE_CURRENT_LIST_DIR}/common.cmake)
terrazzo_find_cross_compilers(windows x86_64-w64-mingw32)
find_program(CMAKE_RC_COMPILER x86_64-w64-mingw32-windres HINTS ${TERRAZZO_TOOLCHAIN_ROOT}/bin)
terrazzo_search_only_in(${TERRAZZO_DEPS_DIRECTORY}/windows/prefix)

find_program(CMAKE_CROSSCOMPILING_EMULATOR wine)
