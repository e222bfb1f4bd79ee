foreach(version 2 3)
    if(TERRAZZO_HAS_sdl${version})
        terrazzo_add_part(sdl${version} SOURCES sdl_renderer.cpp PUBLIC terrazzo::image SDL${version}::SDL${version})
        target_compile_definitions(terrazzo_sdl${version} PRIVATE TERRAZZO_SDL=${version})
    endif()
endforeach()

# SDL's GPU renderer takes compiled shaders. Without a compiler, the adapter blends on the CPU instead.
find_program(TERRAZZO_GLSLANG NAMES glslang glslangValidator)
if(TERRAZZO_HAS_sdl3 AND TERRAZZO_SDL3_VERSION VERSION_GREATER_EQUAL 3.4 AND TERRAZZO_GLSLANG)
    set(spirv ${CMAKE_CURRENT_BINARY_DIR}/generated/blend_spirv.h)
    file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/generated)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS
        blend.frag ${PROJECT_SOURCE_DIR}/adapters/opengl/shaders/blend_modes.glsl)
    # Compiled while configuring, so that the header is there for clang-tidy as well.
    execute_process(COMMAND ${TERRAZZO_GLSLANG} -V --quiet --variable-name blend_spirv -o ${spirv} blend.frag
        WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR} COMMAND_ERROR_IS_FATAL ANY)
    target_sources(terrazzo_sdl3 PRIVATE blend_shader.cpp)
    target_compile_definitions(terrazzo_sdl3 PRIVATE TERRAZZO_HAS_BLEND_SHADER)
    target_include_directories(terrazzo_sdl3 SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
endif()
