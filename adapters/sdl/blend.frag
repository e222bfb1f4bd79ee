#version 450
#extension GL_GOOGLE_include_directive : require

// Blends a quad with a copy of the render target. The sets and locations are those of SDL's GPU renderer.

// The values of tz::BlendMode.
const int mode_add = 1, mode_multiply = 2, mode_screen = 3, mode_overlay = 4, mode_darken = 5, mode_lighten = 6,
          mode_color_dodge = 7, mode_color_burn = 8, mode_hard_light = 9, mode_soft_light = 10, mode_difference = 11,
          mode_exclusion = 12;

#include "../opengl/shaders/blend_modes.glsl"

layout(set = 2, binding = 0) uniform sampler2D atlas;
layout(set = 2, binding = 1) uniform sampler2D backdrop;
layout(set = 3, binding = 0) uniform Parameters {
    int mode;
    float opacity;
} parameters;

layout(location = 0) in vec4 color;
layout(location = 1) in vec2 texture_coordinates;
layout(location = 0) out vec4 result;

void main() {
    result = blend(parameters.mode, texture(atlas, texture_coordinates) * color,
                   texelFetch(backdrop, ivec2(gl_FragCoord.xy), 0), parameters.opacity);
}
