// Composites one tile at the current pixel.

vec2 get_map_position() {
    return to_matrix(map_axes) * (get_pixel_center() + origins.zw) + origins.xy;
}

vec2 to_source(Placement placement, vec2 anchor, vec2 point) {
    // Separating the integer and fractional parts makes this exact, so adjacent tiles leave no gap.
    vec2 local = floor(point) - anchor + (floor(fract(point) * 4096.0) + 0.5) / 4096.0;
    return to_matrix(placement.axes) * local + placement.origin;
}

bool covers(Placement placement, vec2 position) {
    return all(greaterThanEqual(position, vec2(0))) && all(lessThan(position, vec2(placement.rectangle.zw)));
}

vec4 composite_tile(vec4 destination, Placement placement, Sampler sampler_state, vec2 position) {
    Source tile = Source(sampler_state.image, placement.rectangle, sampler_state.parameters.w == 0.0 ? vec4(1) : tint, flash);
    return composite(read_image(tile, position + sampler_state.parameters.xy, sampler_state.parameters.z > 0.0), destination, settings.x);
}
