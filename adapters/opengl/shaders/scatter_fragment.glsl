flat in vec4 axes, origin_and_anchor, parameters;
flat in ivec4 rectangle, image;

void main() {
    Placement placement = Placement(axes, origin_and_anchor.xy, rectangle);
    vec2 position = to_source(placement, origin_and_anchor.zw, get_map_position());
    result = covers(placement, position) ? composite_tile(vec4(0), placement, Sampler(image, parameters), position) : vec4(0);
}
