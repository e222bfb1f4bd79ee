// Emits two triangles around the tile of each cell, in drawing order.

flat out vec4 axes, origin_and_anchor, parameters;
flat out ivec4 rectangle, image;

void main() {
    int quad = gl_VertexID / 6;
    int line = quad / limits.z;
    ivec2 index = ivec2(quad % limits.z, line / 2);
    ivec2 records = find_records(line % 2, index);
    gl_Position = vec4(2, 2, 2, 1);
    if (records.x == 0)
        return;
    vec2 anchor = get_anchor(line % 2, index);
    Placement placement = get_placement(records);
    Sampler sampler_state = make_sampler(records, placement);
    axes = placement.axes;
    origin_and_anchor = vec4(placement.origin, anchor);
    rectangle = placement.rectangle;
    image = sampler_state.image;
    parameters = sampler_state.parameters;

    mat2 to_map = inverse(to_matrix(placement.axes));
    mat2 to_screen = inverse(to_matrix(map_axes));
    vec2 half_size = vec2(placement.rectangle.zw) / 2.0;
    vec2 center = to_screen * (anchor + to_map * (half_size - placement.origin) - origins.xy);
    mat2 source_to_screen = to_screen * to_map;
    // The margin covers every sample of a pixel whose center is in the tile, for multisampled targets.
    vec2 extent = abs(source_to_screen[0]) * half_size.x + abs(source_to_screen[1]) * half_size.y + 0.6;
    int corner = gl_VertexID % 6;
    gl_Position = to_clip_space(center + extent * vec2(corner % 2 * 2 - 1, corner < 2 || corner == 3 ? -1 : 1));
}
