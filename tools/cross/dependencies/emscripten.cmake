# The parts of the recipes that only Emscripten needs.

# Starting emcc takes longer than compiling most C files, so this calls Clang with the flags that emcc would add.
if(EMSCRIPTEN)
    set(capture_options OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
    execute_process(COMMAND ${EMSCRIPTEN_ROOT_PATH}/em-config LLVM_ROOT OUTPUT_VARIABLE llvm_directory ${capture_options})
    execute_process(COMMAND ${CMAKE_C_COMPILER} --cflags OUTPUT_VARIABLE emcc_flags ${capture_options})
    string(REPLACE <CMAKE_C_COMPILER> "${llvm_directory}/clang ${emcc_flags}" CMAKE_C_COMPILE_OBJECT "${CMAKE_C_COMPILE_OBJECT}")
endif()

# SDL's own CMake files run hundreds of checks, each of which starts emcc. This builds video, rendering and input.
function(add_libsdl2_for_emscripten)
    add_archive(SDL2 INCLUDE include
        SOURCES src/*.c src/atomic/*.c src/cpuinfo/*.c src/events/*.c src/file/*.c src/locale/*.c src/locale/emscripten/*.c
                src/loadso/dlopen/*.c src/render/SDL_render.c src/render/opengles2/*.c src/stdlib/*.c src/thread/*.c
                src/thread/generic/*.c src/timer/*.c src/timer/unix/*.c src/video/*.c src/video/emscripten/*.c
                src/video/yuv2rgb/*.c src/sensor/*.c src/sensor/dummy/*.c
        EXCLUDE "keysym_to_scancode|scancode_tables|imKStoUCS|mslibc|crc16|crc32|SDL_guid|vulkan|RLEaccel|blit_[01AN]|blit_auto"
        DEFINE SDL_LEAN_AND_MEAN=1 SDL_AUDIO_DISABLED=1 SDL_JOYSTICK_DISABLED=1)
    target_compile_options(SDL2 PRIVATE -Os)
    set_target_properties(SDL2 PROPERTIES C_EXTENSIONS ON)
    target_include_directories(SDL2 INTERFACE $<INSTALL_INTERFACE:include/SDL2>)
    install_headers(SDL2 include/*.h)
    export_package(SDL2 SDL2 NAMESPACE SDL2::)
    file(STRINGS ${source}/debian/changelog version LIMIT_COUNT 1)
    string(REGEX MATCH "2\\.[0-9]+\\.[0-9]+" version "${version}")
    include(CMakePackageConfigHelpers)
    write_basic_package_version_file(SDL2ConfigVersion.cmake VERSION ${version} COMPATIBILITY SameMajorVersion)
    install(FILES ${PROJECT_BINARY_DIR}/SDL2ConfigVersion.cmake DESTINATION lib/cmake/SDL2)
endfunction()

# Two of ISA-L's files declare four functions with other types than their definitions, which WebAssembly's
# validation rejects. This compiles corrected copies.
function(correct_isal_prototypes)
    get_target_property(files isal SOURCES)
    foreach(name igzip_base_aliases.c igzip_icf_body.c)
        file(READ ${source}/igzip/${name} code)
        string(REGEX REPLACE "uint8_t \\* end_in,[^)]*level_buf\\)" "uint64_t count, uint64_t size, struct deflate_icf *lookup)"
            code "${code}")
        string(REPLACE "end_in, match_lookup, level_buf)" "count, size, lookup)" code "${code}")
        string(REPLACE "void gen_icf_map" "uint64_t gen_icf_map" code "${code}")
        string(REPLACE "{\n\tgen_icf_map" "{\n\treturn gen_icf_map" code "${code}")
        string(REPLACE "deflate_icf *, uint32_t)" "deflate_icf *, uint64_t)" code "${code}")
        string(REPLACE "uint64_t len);" "uint32_t len);" code "${code}")
        file(WRITE ${PROJECT_BINARY_DIR}/${name} "${code}")
        list(TRANSFORM files REPLACE ".*/${name}" ${PROJECT_BINARY_DIR}/${name})
    endforeach()
    set_property(TARGET isal PROPERTY SOURCES ${files})
endfunction()

# Highway 1.0.3 disables WebAssembly's byte shuffle for a bug that V8 fixed in 2021, and emulates it with a scalar
# loop. This installs its headers with the instruction enabled.
function(install_highway_operations)
    file(COPY ${source}/hwy/ops DESTINATION ${PROJECT_BINARY_DIR}/hwy)
    file(READ ${source}/hwy/ops/wasm_128-inl.h code)
    string(REGEX REPLACE "#if 0(\n[^\n]*wasm_i8x16_swizzle)" "#if 1\\1" code "${code}")
    file(WRITE ${PROJECT_BINARY_DIR}/hwy/ops/wasm_128-inl.h "${code}")
    install(DIRECTORY ${PROJECT_BINARY_DIR}/hwy DESTINATION include)
endfunction()
