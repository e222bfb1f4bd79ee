# One function for each Debian source package. `source` is its unpacked directory.

function(add_pugixml)
    add_archive(pugixml SOURCES src/pugixml.cpp DEFINE $<$<PLATFORM_ID:Emscripten>:PUGIXML_NO_EXCEPTIONS>)
    target_compile_options(pugixml PRIVATE $<$<PLATFORM_ID:Emscripten>:-fno-exceptions>)
    install_headers(. src/*.hpp)
    export_package(pugixml pugixml NAMESPACE pugixml::)
endfunction()

function(add_simdjson)
    add_archive(simdjson SOURCES singleheader/simdjson.cpp)
    target_compile_options(simdjson PRIVATE $<$<PLATFORM_ID:Emscripten>:-fno-exceptions>)
    install_headers(. singleheader/simdjson.h)
    export_package(simdjson simdjson NAMESPACE simdjson::)
endfunction()

function(add_libdeflate)
    add_archive(deflate SOURCES lib/*.c lib/*/*.c)
    install_headers(. libdeflate.h)
endfunction()

function(add_libzstd)
    add_archive(zstd SOURCES lib/common/*.c lib/compress/*.c lib/decompress/*.c DEFINE ZSTD_DISABLE_ASM)
    install_headers(. lib/zstd.h lib/zstd_errors.h)
endfunction()

function(add_highway)
    install_headers(hwy hwy/*.h)
    if(EMSCRIPTEN)
        install_highway_operations()
    else()
        install_headers(hwy/ops hwy/ops/*.h)
    endif()
endfunction()

function(add_fast_float)
    install_headers(fast_float include/fast_float/*.h)
endfunction()

function(add_libstb)
    install_headers(stb stb_*.h)
endfunction()

# Only libspng uses zlib, so libspng.a contains it.
function(add_zlib)
endfunction()

function(add_libspng)
    set(zlib_sources adler32.c compress.c crc32.c deflate.c inffast.c inflate.c inftrees.c trees.c zutil.c)
    list(TRANSFORM zlib_sources PREPEND ../zlib/)
    add_archive(spng SOURCES spng/spng.c ${zlib_sources} INCLUDE ../zlib DEFINE SPNG_STATIC)
    install_headers(. spng/spng.h)
endfunction()

# The portable C version of the compressor.
function(add_libisal)
    add_archive(isal INCLUDE include igzip
        SOURCES igzip/igzip.c igzip/igzip_inflate.c igzip/*_base.c igzip/igzip_base_aliases.c igzip/igzip_icf_body.c
                igzip/huff_codes.c igzip/hufftables_c.c igzip/flatten_ll.c igzip/encode_df.c crc/crc_base*.c crc/crc64_base.c)
    install_headers(isa-l include/igzip_lib.h include/types.h)
    if(EMSCRIPTEN)
        correct_isal_prototypes()
    endif()
endfunction()

function(add_libjpeg_turbo)
    add_external_build(jpeg -DWITH_SIMD=OFF -DENABLE_SHARED=OFF
        BUILD_COMMAND ${CMAKE_COMMAND} --build . --target turbojpeg-static
        INSTALL_COMMAND ${CMAKE_COMMAND} -E copy libturbojpeg.a ${PROJECT_BINARY_DIR})
    install(FILES ${PROJECT_BINARY_DIR}/libturbojpeg.a DESTINATION lib)
    install_headers(. turbojpeg.h)
    export_module(turbojpeg libturbojpeg 2.1)
endfunction()

function(add_libwebp)
    add_archive(webp SOURCES src/dec/*.c src/enc/*.c src/dsp/*.c src/utils/*.c sharpyuv/*.c EXCLUDE "_mips|_msa")
    install_headers(webp src/webp/*.h)
    export_module(webp libwebp 1.2)
endfunction()

function(add_quickjs)
    file(STRINGS ${source}/VERSION version)
    add_archive(quickjs SOURCES quickjs.c libregexp.c libunicode.c cutils.c dtoa.c
        DEFINE _GNU_SOURCE CONFIG_VERSION="${version}")
    target_compile_options(quickjs PRIVATE -fwrapv)
    install_headers(quickjs quickjs.h)
endfunction()

function(add_libsdl2)
    if(WIN32)
        add_sdl2_dll()
        return()
    endif()
    if(EMSCRIPTEN)
        add_libsdl2_for_emscripten()
        return()
    endif()
    set(subsystems -DSDL_HAPTIC=OFF -DSDL_SENSOR=OFF -DSDL_HIDAPI=OFF)
    add_external_build(sdl2 -DSDL_SHARED=OFF -DSDL_TEST=OFF ${subsystems})
endfunction()

function(add_cli11)
    add_library(CLI11 INTERFACE)
    install(TARGETS CLI11 EXPORT CLI11 INCLUDES DESTINATION include)
    install(DIRECTORY ${source}/include/ DESTINATION include)
    export_package(CLI11 CLI11 NAMESPACE CLI11::)
endfunction()

# Optimizing the test frameworks costs more time than it saves.
function(add_googletest)
    add_archive(gmock_main INCLUDE googletest googletest/include googlemock googlemock/include
        SOURCES googletest/src/gtest-all.cc googlemock/src/gmock-all.cc googlemock/src/gmock_main.cc)
    target_compile_options(gmock_main PRIVATE -O0)
    set_target_properties(gmock_main PROPERTIES UNITY_BUILD ON)
    install(DIRECTORY ${source}/googletest/include/ ${source}/googlemock/include/ DESTINATION include)
    export_package(gmock_main GTest NAMESPACE GTest::)
endfunction()

function(add_rapidcheck)
    add_archive(rapidcheck SOURCES src/*.cpp src/detail/*.cpp src/gen/*.cpp src/gen/detail/*.cpp INCLUDE include)
    target_compile_options(rapidcheck PRIVATE -O0)
    set_target_properties(rapidcheck PROPERTIES UNITY_BUILD ON CXX_STANDARD 17)
    install(DIRECTORY ${source}/include/ ${source}/extras/gtest/include/ DESTINATION include)
    export_package(rapidcheck rapidcheck)
endfunction()
