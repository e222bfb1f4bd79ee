# Builds SDL2.dll, so that the adapter's DLL and the game share one SDL. It has video, rendering and keyboard and mouse
# input only, which is what the tests use. SDL's own CMake checks take longer than this whole build.
function(add_sdl2_dll)
    set(include_directory ${PROJECT_BINARY_DIR}/sdl2)
    file(COPY ${source}/include/ DESTINATION ${include_directory})
    file(READ ${source}/include/SDL_config_windows.h config)
    string(REGEX REPLACE
        "#define SDL_(AUDIO_DRIVER|JOYSTICK|HAPTIC|SENSOR|POWER|VIDEO_(VULKAN|OPENGL_E|RENDER_(D3D1|OGL_ES)))[^\n]*" ""
        config "${config}")
    foreach(subsystem AUDIO JOYSTICK HAPTIC HIDAPI SENSOR POWER)
        string(APPEND config "#define SDL_${subsystem}_DISABLED 1\n")
    endforeach()
    file(WRITE ${include_directory}/SDL_config_windows.h "${config}")

    set(directories . atomic audio cpuinfo dynapi events file haptic hidapi joystick joystick/dummy haptic/dummy libm locale
        misc power sensor sensor/dummy stdlib thread timer render render/direct3d* render/opengl render/software
        video video/dummy video/yuv2rgb)
    foreach(directory core filesystem loadso locale misc thread timer video)
        list(APPEND directories ${directory}/windows)
    endforeach()
    list(TRANSFORM directories REPLACE .+ "${source}/src/\\0/*.c")
    file(GLOB files ${directories} ${source}/src/thread/generic/SDL_syscond.c)
    add_library(SDL2 SHARED ${files})
    set_target_properties(SDL2 PROPERTIES PREFIX "")
    target_include_directories(SDL2 PRIVATE ${include_directory})
    target_compile_definitions(SDL2 PRIVATE DLL_EXPORT SDL_DISABLE_IMMINTRIN_H)
    # The guards skip the AVX intrinsics that <windows.h> includes, whose parsing is most of each file's time.
    target_compile_definitions(SDL2 PRIVATE _IMMINTRIN_H_INCLUDED _X86INTRIN_H_INCLUDED)
    target_compile_options(SDL2 PRIVATE -O0 -include emmintrin.h)
    target_link_libraries(SDL2 PRIVATE imm32 setupapi version winmm)

    install(TARGETS SDL2 EXPORT SDL2 ARCHIVE DESTINATION lib RUNTIME DESTINATION bin INCLUDES DESTINATION include/SDL2)
    install(DIRECTORY ${include_directory}/ DESTINATION include/SDL2)
    export_package(SDL2 SDL2 NAMESPACE SDL2::)
    include(CMakePackageConfigHelpers)
    write_basic_package_version_file(SDL2ConfigVersion.cmake VERSION 2.26 COMPATIBILITY SameMajorVersion)
    install(FILES ${PROJECT_BINARY_DIR}/SDL2ConfigVersion.cmake DESTINATION lib/cmake/SDL2)
endfunction()
