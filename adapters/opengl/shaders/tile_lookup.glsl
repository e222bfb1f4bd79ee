// Finds the tile of a cell. Map positions are relative to an integer pixel near the center of the view.

uniform usampler2D cells, appearances;
uniform ivec4 first_cells, steps; // Of the CellDrawOrder. Cells are relative to the first visible one.
uniform ivec4 limits;             // xy: the size of the visible cells. zw: CellDrawOrder::count.
uniform ivec4 window;             // xy: the first visible cell in `cells`. zw: the size of `cells`.
uniform ivec4 table;              // xy: the first tile and record in `appearances`. z: the time in ms.
uniform vec4 first_anchors, advance, map_axes, origins; // origins: xy is screen (0, 0) in the map, zw the sample bias.
uniform vec4 tint, flash, settings; // settings: x is the opacity, y is 1 for smooth sampling.

uvec4 fetch_appearance(int position) {
    return texelFetch(appearances, ivec2(position & ((1 << appearance_width_bits) - 1), position >> appearance_width_bits), 0);
}

vec2 get_anchor(int line, ivec2 index) {
    return (line == 0 ? first_anchors.xy : first_anchors.zw) + to_matrix(advance) * vec2(index);
}

// Returns the indices of the active frame's record and of the transform for the cell's flips; zeros for an empty cell.
ivec2 find_records(int line, ivec2 index) {
    ivec2 cell = (line == 0 ? first_cells.xy : first_cells.zw) + steps.xy * index.x + steps.zw * index.y;
    if (any(lessThan(cell, ivec2(0))) || any(greaterThanEqual(cell, limits.xy)))
        return ivec2(0);
    cell += window.xy;
    uint bits = texelFetch(cells, cell - window.zw * ivec2(greaterThanEqual(cell, window.zw)), 0).r;
    if (bits == 0u)
        return ivec2(0);
    uvec4 tile = fetch_appearance(table.x + int(bits & ((1u << cell_index_bits) - 1u)));
    int record = table.y + int(tile.x);
    uint time = uint(table.z);
    if (tile.z != 0u && time != 0u)
        time = (time - 1u) % tile.z + 1u;
    for (uint frame = 1u; frame < tile.y && time > fetch_appearance(record).x; ++frame)
        record += record_texels;
    return tile.y == 0u ? ivec2(0) : ivec2(record, record + record_header_texels + transform_texels * int(bits >> cell_index_bits));
}

// From a map point, measured from the anchor, to the source rectangle.
struct Placement {
    vec4 axes;
    vec2 origin;
    ivec4 rectangle;
};

Placement get_placement(ivec2 records) {
    return Placement(uintBitsToFloat(fetch_appearance(records.y)), uintBitsToFloat(fetch_appearance(records.y + 1).xy), ivec4(fetch_appearance(records.x + 1)));
}

// The sampling state of a tile.
struct Sampler {
    ivec4 image;
    vec4 parameters; // xy: an offset in the source. z: 1 if smooth. w: 1 if tinted.
};

Sampler make_sampler(ivec2 records, Placement placement) {
    mat2 per_pixel = to_matrix(placement.axes) * to_matrix(map_axes);
    vec4 sizes = abs(vec4(per_pixel[0], per_pixel[1]));
    bool snaps = distance(sizes, vec4(1, 0, 0, 1)) < unit_scale_tolerance ||
                 distance(sizes, vec4(0, 1, 1, 0)) < unit_scale_tolerance;
    bool is_smooth = settings.y > 0.0 && !snaps;
    vec2 shift = snaps ? vec2(0) : (is_smooth ? vec2(0) : origins.zw) - per_pixel * origins.zw;
    uvec4 frame = fetch_appearance(records.x);
    return Sampler(ivec4(fetch_appearance(int(frame.y))), vec4(shift, is_smooth, frame.z));
}
