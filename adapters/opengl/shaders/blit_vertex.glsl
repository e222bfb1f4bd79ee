layout(location = 0) in uvec4 first_corners;
layout(location = 1) in uvec4 last_corners;
layout(location = 2) in uvec4 source_axes;
layout(location = 3) in uvec4 source_rectangle;
layout(location = 4) in uvec4 image_allocation;
layout(location = 5) in uvec4 start_and_colors;
layout(location = 6) in uvec4 opacity_and_smoothing;
uniform vec4 offset; // xy: added to all positions, which then stay the same while the view scrolls.
flat out vec4 axes, start, tint, flash;
flat out ivec4 source, image;
flat out vec2 settings;

vec4 unpack_color(uint bytes) {
    return vec4(uvec4(bytes) >> uvec4(0, 8, 16, 24) & 255u) / 255.0;
}

void main() {
    vec4 corner_pair = uintBitsToFloat(gl_VertexID < 2 ? first_corners : last_corners);
    gl_Position = to_clip_space((gl_VertexID % 2 == 0 ? corner_pair.xy : corner_pair.zw) + offset.xy);
    axes = uintBitsToFloat(source_axes);
    start = uintBitsToFloat(uvec4(first_corners.xy, start_and_colors.xy)) + vec4(offset.xy, 0, 0);
    tint = unpack_color(start_and_colors.z);
    flash = unpack_color(start_and_colors.w);
    source = ivec4(source_rectangle);
    image = ivec4(image_allocation);
    settings = uintBitsToFloat(opacity_and_smoothing.xy);
}
