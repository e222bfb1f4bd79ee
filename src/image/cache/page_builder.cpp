#include "image/cache/page_builder.hpp"

#include "image/render/downsample.hpp"

namespace tz::image {
namespace {

DrawCells select_page_cells(const StackedLayer& layer, const Transform& to_page) {
    return layer.cells.select_area(to_page.inverse().bounds(to_rect(page_area)));
}

bool has_chunks(const DrawCells& cells) {
    const IntRect chunks = Chunk::covering(cells.cells);
    bool is_found = false;
    if (std::cmp_greater(chunks.size().area(), cells.layer->chunk_count()))
        cells.layer->for_each_chunk(
            [&](Point chunk, const Chunk&) { is_found = is_found || chunks.contains(chunk); });
    else
        for (int i = 0; i < chunks.size().area() && !is_found; ++i)
            is_found =
                cells.layer->chunk(chunks.position() + Point{i % chunks.width, i / chunks.width}) != nullptr;
    return is_found;
}

/// True if a page in `space` can hold the tile at `anchor`.
bool is_cacheable(const TileTable::Tile& tile, Vec2 anchor, const PageSpace& space) {
    return tile.is_cacheable && (space.kind != PageSpace::Kind::Map || is_on_pixel_grid(anchor));
}

/// The blocks of a page that its direct tiles touch.
class BlockMask {
public:
    /// `area` must be a non-empty part of the page.
    bool overlaps(const IntRect& area) {
        return std::ranges::any_of(get_rows(area),
                                   [bits = get_bits(area)](std::uint64_t row) { return (row & bits) != 0; });
    }
    void add(const IntRect& area) {
        for (std::uint64_t& row : get_rows(area))
            row |= get_bits(area);
    }

private:
    static constexpr int block_side = page_side / 64;

    std::span<std::uint64_t> get_rows(const IntRect& area) {
        return {rows_.begin() + area.y / block_side, rows_.begin() + (area.bottom() - 1) / block_side + 1};
    }
    static std::uint64_t get_bits(const IntRect& area) {
        return (UINT64_MAX << area.x / block_side) & (UINT64_MAX >> (63 - (area.right() - 1) / block_side));
    }

    std::array<std::uint64_t, 64> rows_{};
};

/// Returns nothing if `area` is transparent.
std::optional<AlphaHint> classify_area(const Canvas& canvas, const IntRect& area) {
    PackedPixel any_bits = 0;
    PackedPixel common_bits = UINT32_MAX;
    for (int y = area.y; y < area.bottom() && (any_bits == 0 || common_bits >> 24 == 255); ++y)
        for (const PackedPixel pixel :
             std::span(as_packed(&canvas[{area.x, y}]), static_cast<std::size_t>(area.width))) {
            any_bits |= pixel;
            common_bits &= pixel;
        }
    if (any_bits == 0)
        return {};
    return common_bits >> 24 == 255 ? AlphaHint::Opaque : AlphaHint::Mixed;
}

/// Filtering is clamped to these bounds, so the edges of adjacent maps leave no translucent seam.
IntRect find_visible_bounds(const Canvas& canvas) {
    IntRect bounds = canvas.bounds();
    while (!bounds.empty() && !classify_area(canvas, {bounds.x, bounds.y, bounds.width, 1}))
        bounds = {bounds.x, bounds.y + 1, bounds.width, bounds.height - 1};
    while (!bounds.empty() && !classify_area(canvas, {bounds.x, bounds.bottom() - 1, bounds.width, 1}))
        --bounds.height;
    while (!bounds.empty() && !classify_area(canvas, {bounds.x, bounds.y, 1, bounds.height}))
        bounds = {bounds.x + 1, bounds.y, bounds.width - 1, bounds.height};
    while (!bounds.empty() && !classify_area(canvas, {bounds.right() - 1, bounds.y, 1, bounds.height}))
        --bounds.width;
    return bounds;
}

void add_page_quad(Page& page, const IntRect& area, AlphaHint alpha) {
    page.quads.push_back({.image = &page.image,
                          .source = area,
                          .transform = Transform::translation(to_vec2(area.position())),
                          .alpha_hint = alpha});
}

/// Adds a quad for each horizontal run of similar blocks, or extends the one above it.
void partition_by_alpha(Page& page, const Canvas& canvas) {
    constexpr int side = 32;
    for (int y = 0; y < canvas.size().height; y += side) {
        std::array<std::optional<AlphaHint>, page_side / side> blocks;
        for (int i = 0; i < std::ssize(blocks); ++i)
            blocks[i] = classify_area(canvas, {i * side, y, side, side});
        for (int first = 0, end = 1; end <= std::ssize(blocks); ++end) {
            if (end < std::ssize(blocks) && blocks[end] == blocks[first])
                continue;
            const std::optional<AlphaHint> alpha = blocks[first];
            const IntRect run =
                IntRect::from_edges(std::exchange(first, end) * side, y, end * side, y + side);
            const auto above = std::ranges::find_if(page.quads, [&](const Quad& quad) {
                return quad.alpha_hint == alpha && quad.source.bottom() == y && quad.source.x == run.x &&
                       quad.source.width == run.width;
            });
            if (above != page.quads.end())
                above->source.height += side;
            else if (alpha)
                add_page_quad(page, run, *alpha);
        }
    }
}

} // namespace

void PageBuilder::update(Page& page, Vec2 corner, const Input& input) {
    images_.begin_frame(input.space.minification);
    const Transform to_page = input.space.from_layer.moved(-corner);
    const auto [hash, are_all_cacheable] = scan_cells(input, to_page);
    if (page.content_hash != hash) {
        page = {};
        composited_ = {};
        if (!are_all_cacheable)
            split_cells(page, input, to_page);
        Canvas canvas = render(input, to_page, input.space.supersampling_depth);
        if (input.partition == Partition::ByAlpha)
            partition_by_alpha(page, canvas);
        else if (const IntRect bounds = find_visible_bounds(canvas); !bounds.empty())
            add_page_quad(page, bounds, AlphaHint::Mixed);
        page.instances.resize(page.quads.size());
        for (std::uint32_t i = 0; i < page.quads.size(); ++i)
            page.instances[i] = {corner, i};
        if (!page.quads.empty())
            page.pixels = std::make_shared<const Canvas>(std::move(canvas));
    }
    page.content_hash = hash;
    page.is_current = true;
}

std::pair<std::uint64_t, bool> PageBuilder::scan_cells(const Input& input, const Transform& to_page) {
    std::uint64_t hash = 0;
    const auto add_to_hash = [&](std::uint64_t value) {
        hash = std::rotl((hash ^ value) * 0x9E3779B97F4A7C15, 29);
    };
    bool are_all_cacheable = true;
    for (const StackedLayer& layer : input.layers) {
        for_each_cell(select_page_cells(layer, to_page), [&](Cell cell, Vec2 anchor) {
            const std::uint32_t index = input.tiles.find_or_add(cell, *layer.cells.appearances, images_);
            are_all_cacheable = are_all_cacheable && is_cacheable(input.tiles[index], anchor, input.space);
            add_to_hash(std::bit_cast<std::uint64_t>(anchor.x) ^ index);
            add_to_hash(std::bit_cast<std::uint64_t>(anchor.y));
        });
        add_to_hash(UINT64_MAX);
    }
    return {hash, are_all_cacheable};
}

/// A tile is direct if it is not cacheable or overlaps an earlier direct tile. Drawing the others first then
/// reorders only tiles that do not overlap. Under a translucent paint all tiles are direct, since neither a
/// copy of a direct tile nor a hole in the page would be hidden.
void PageBuilder::split_cells(Page& page, const Input& input, const Transform& to_page) {
    BlockMask direct_blocks;
    if (input.space.has_translucent_paint)
        direct_blocks.add(page_area);
    for (const StackedLayer& layer : input.layers) {
        for_each_cell(select_page_cells(layer, to_page), [&](Cell cell, Vec2 anchor) {
            const std::uint32_t index = input.tiles.find_or_add(cell, *layer.cells.appearances, images_);
            const TileTable::Tile& tile = input.tiles[index];
            const IntRect bounds = rounded_outward(to_page.bounds(tile.bounds.moved(anchor)));
            const IntRect area = intersection(bounds, page_area);
            if (area.empty())
                return;
            const bool is_direct = !is_cacheable(tile, anchor, input.space) || direct_blocks.overlaps(area);
            if (is_direct) {
                direct_blocks.add(area);
                page.direct.instances.push_back({anchor, input.tiles.get_direct_index(index)});
                page.needs_clip = page.needs_clip || area != bounds;
            }
            // A hole in a filtered page has translucent edges, so a direct tile that hides its copy leaves
            // one.
            if (!is_direct || (tile.has_solid_silhouette && !input.space.has_translucent_paint))
                composited_.instances.push_back({anchor, index});
        });
        page.direct.layer_ends.push_back(page.direct.instances.size());
        composited_.layer_ends.push_back(composited_.instances.size());
    }
}

Canvas PageBuilder::render(const Input& input, const Transform& to_canvas, int depth) {
    if (std::ranges::none_of(input.layers, [&](const StackedLayer& layer) {
            return has_chunks(select_page_cells(layer, to_canvas));
        }))
        return {};
    Canvas canvas(page_area.size());
    if (depth > 0) {
        constexpr int half = page_side / 2;
        for (const Point quadrant : {Point{0, 0}, Point{half, 0}, Point{0, half}, Point{half, half}}) {
            const Canvas finer =
                render(input, Transform::scaling({2, 2}) * to_canvas.moved(-to_vec2(quadrant)), depth - 1);
            halve_into(canvas, quadrant, finer, finer.bounds());
        }
        return canvas;
    }
    compositor_.begin(canvas);
    for (std::size_t i = 0; i < input.layers.size(); ++i) {
        DrawCommand command{select_page_cells(input.layers[i], to_canvas), to_canvas, page_area,
                            input.layers[i].paint};
        if (!composited_.layer_ends.empty())
            command.payload = DrawQuads{composited_.get_layer(i), input.tiles.first_frames().data()};
        compositor_.add(command, images_, input.space.sampling);
    }
    compositor_.flush();
    return canvas;
}

} // namespace tz::image
