# Cross-compiles for Debian on AArch64, and runs the programs under QEMU.
#
# The defaults are what `./run cross arm64` installs. To use others, set:
#   TERRAZZO_TOOLCHAIN_ROOT  the directory whose bin/ has the cross compiler; the PATH is searched next
#   TERRAZZO_SYSROOT         the target's root directory, with its -dev packages unpacked
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_LIBRARY_ARCHITECTURE aarch64-linux-gnu)

include(${CMAKE_CURRENT_LIST_DIR}/common.cmake)
terrazzo_find_cross_compilers(arm64 aarch64-conda-linux-gnu aarch64-linux-gnu)
set(TERRAZZO_SYSROOT ${TERRAZZO_DEPS_DIRECTORY}/arm64/sysroot CACHE PATH "The target's root directory")
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES TERRAZZO_SYSROOT)
set(CMAKE_SYSROOT ${TERRAZZO_SYSROOT})
terrazzo_search_only_in(${CMAKE_SYSROOT})
set(ENV{PKG_CONFIG_SYSROOT_DIR} ${CMAKE_SYSROOT})
set(ENV{PKG_CONFIG_LIBDIR} ${CMAKE_SYSROOT}/usr/lib/aarch64-linux-gnu/pkgconfig:${CMAKE_SYSROOT}/usr/share/pkgconfig)

# A compiler that was not built by Debian does not search the multiarch directories.
set(CMAKE_C_FLAGS_INIT "-idirafter ${CMAKE_SYSROOT}/usr/include/aarch64-linux-gnu -B${CMAKE_SYSROOT}/usr/lib/aarch64-linux-gnu")
set(CMAKE_CXX_FLAGS_INIT "${CMAKE_C_FLAGS_INIT} -Wno-psabi")
# The compiler's runtime is newer than the target's.
set(CMAKE_EXE_LINKER_FLAGS_INIT "-static-libstdc++ -static-libgcc \
-Wl,-rpath-link,${CMAKE_SYSROOT}/lib/aarch64-linux-gnu:${CMAKE_SYSROOT}/usr/lib/aarch64-linux-gnu")

find_program(TERRAZZO_QEMU NAMES qemu-aarch64 qemu-aarch64-static)
if(TERRAZZO_QEMU)
    # The default processor emulates pointer authentication, which is several times slower.
    set(CMAKE_CROSSCOMPILING_EMULATOR ${TERRAZZO_QEMU} -cpu cortex-a72 -L ${CMAKE_SYSROOT})
endif()
