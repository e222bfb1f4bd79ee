# What the toolchain files share.

cmake_path(SET TERRAZZO_DEPS_DIRECTORY NORMALIZE ${CMAKE_CURRENT_LIST_DIR}/../../.deps)

# terrazzo_find_cross_compilers(<port> <triple>...): finds <triple>-gcc and <triple>-g++.
macro(terrazzo_find_cross_compilers port)
    set(TERRAZZO_TOOLCHAIN_ROOT ${TERRAZZO_DEPS_DIRECTORY}/${port}/toolchain CACHE PATH "The cross compiler's prefix")
    list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES TERRAZZO_TOOLCHAIN_ROOT)
    set(_terrazzo_triples ${ARGN})
    list(TRANSFORM _terrazzo_triples APPEND -gcc OUTPUT_VARIABLE _terrazzo_c_names)
    list(TRANSFORM _terrazzo_triples APPEND -g++ OUTPUT_VARIABLE _terrazzo_cxx_names)
    find_program(CMAKE_C_COMPILER NAMES ${_terrazzo_c_names} HINTS ${TERRAZZO_TOOLCHAIN_ROOT}/bin REQUIRED)
    find_program(CMAKE_CXX_COMPILER NAMES ${_terrazzo_cxx_names} HINTS ${TERRAZZO_TOOLCHAIN_ROOT}/bin REQUIRED)
endmacro()

# Makes CMake and pkg-config search for libraries in <prefix> and in the user's CMAKE_FIND_ROOT_PATH, not in the host's.
macro(terrazzo_search_only_in prefix)
    list(APPEND CMAKE_FIND_ROOT_PATH ${prefix})
    list(REMOVE_DUPLICATES CMAKE_FIND_ROOT_PATH)
    set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
    set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
    set(CMAKE_FIND_ROOT_PATH_MODE_INCLUDE ONLY)
    set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)
    list(TRANSFORM CMAKE_FIND_ROOT_PATH APPEND /lib/pkgconfig OUTPUT_VARIABLE _terrazzo_module_path)
    cmake_path(CONVERT "${_terrazzo_module_path}" TO_NATIVE_PATH_LIST _terrazzo_module_path)
    set(ENV{PKG_CONFIG_LIBDIR} "${_terrazzo_module_path}")
endmacro()
