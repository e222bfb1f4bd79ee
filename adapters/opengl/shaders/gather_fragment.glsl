// Searches for the tiles that cover the pixel. The cost is independent of the zoom, and overlapping tiles
// blend with each other in any mode.

uniform vec4 to_indices, search; // search: the range of indices to test, relative to the pixel's own.

ivec4 find_candidates(vec2 from_first_anchor) {
    vec4 box = (to_matrix(to_indices) * from_first_anchor).xyxy + search;
    return ivec4(max(ceil(box.xy), 0.0), min(floor(box.zw), vec2(limits.zw - 1)));
}

void main() {
    vec2 point = get_map_position();
    ivec4 even = find_candidates(point - first_anchors.xy);
    ivec4 odd = find_candidates(point - first_anchors.zw);
    vec4 color = read_backdrop();
    for (int line = 2 * min(even.y, odd.y); line <= 2 * max(even.w, odd.w) + 1; ++line) {
        ivec4 box = line % 2 == 0 ? even : odd;
        if (line / 2 < box.y || line / 2 > box.w)
            continue;
        for (ivec2 index = ivec2(box.x, line / 2); index.x <= box.z; ++index.x) {
            ivec2 records = find_records(line % 2, index);
            if (records.x == 0)
                continue;
            Placement placement = get_placement(records);
            vec2 position = to_source(placement, get_anchor(line % 2, index), point);
            if (covers(placement, position))
                color = composite_tile(color, placement, make_sampler(records, placement), position);
        }
    }
    write_result(color);
}
