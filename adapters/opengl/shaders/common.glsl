// Precedes every stage. All shaders are valid as GLSL 3.30 and as GLSL ES 3.00. programs.cpp declares the
// shared constants, and `is_plain`, which is true if blending is normal and sampling is nearest.

precision highp float;
precision highp int;
precision highp sampler2D;
precision highp usampler2D;
precision highp sampler2DArray;

uniform vec4 viewport; // In OpenGL's coordinates.

vec4 to_clip_space(vec2 on_screen) {
    return vec4(on_screen / viewport.zw * vec2(2, -2) + vec2(-1, 1), 0, 1);
}

mat2 to_matrix(vec4 columns) {
    return mat2(columns.xy, columns.zw);
}
