if(NOT TERRAZZO_HAS_opengl)
    return()
endif()

terrazzo_add_part(opengl PUBLIC terrazzo::image SOURCES
    api.cpp appearance_texture.cpp blit_pass.cpp cell_window.cpp draw_order.cpp gl_renderer.cpp image_pool.cpp programs.cpp
    saved_state.cpp target_format.cpp tile_pass.cpp)

# Embeds each shaders/NAME.glsl in the generated shaders.hpp as the string tz::gl::shaders::NAME.
set(definitions "")
foreach(name blend_modes blit_fragment blit_vertex common compositing gather_fragment gather_vertex scatter_fragment scatter_vertex
             tile_compositing tile_lookup)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS shaders/${name}.glsl)
    file(READ shaders/${name}.glsl source)
    string(APPEND definitions "inline constexpr const char* ${name} = R\"glsl(\n${source})glsl\";\n")
endforeach()
file(CONFIGURE OUTPUT generated/shaders.hpp @ONLY
    CONTENT "#pragma once\n\nnamespace tz::gl::shaders {\n\n@definitions@\n} // namespace tz::gl::shaders\n")
target_include_directories(terrazzo_opengl PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
