#include "image/cache/layer_stack.hpp"

namespace tz::image {
namespace {

const DrawCells& get_cells(const DrawCommand& command) {
    return std::get<DrawCells>(command.payload);
}

/// Calls `visit(Point)` for each point of `area`.
template <class Visit>
void for_each_point(const IntRect& area, const Visit& visit) {
    for (int y = area.y; y < area.bottom(); ++y)
        for (int x = area.x; x < area.right(); ++x)
            visit(Point{x, y});
}

} // namespace

LayerStack::LayerStack(std::span<const DrawCommand> commands, const PageSpace& space)
    : space_(space), appearances_revision_(get_cells(commands.front()).appearances->revision()),
      tiles_(space) {
    layers_.reserve(commands.size());
    for (const DrawCommand& command : commands)
        layers_.push_back(
            {get_cells(command), get_baked_paint(command), get_cells(command).layer->revision()});
}

Paint LayerStack::get_baked_paint(const DrawCommand& command) const {
    return space_.kind == PageSpace::Kind::Coarse ? Paint{} : command.paint;
}

bool LayerStack::matches(std::span<const DrawCommand> commands, const PageSpace& space) const {
    const auto is_same_layer = [&](const StackedLayer& layer, const DrawCommand& command) {
        const DrawCells& cells = get_cells(command);
        return layer.revision.shares_log(cells.layer->revision()) &&
               layer.paint == get_baked_paint(command) && layer.cells.anchor_shifts == cells.anchor_shifts;
    };
    return std::ranges::equal(layers_, commands, is_same_layer) && space == space_ &&
           appearances_revision_.shares_log(get_cells(commands.front()).appearances->revision());
}

bool LayerStack::starts_with_layer_of(const DrawCommand& command) const {
    return layers_.front().revision.shares_log(get_cells(command).layer->revision());
}

IntRect LayerStack::get_pages_covering(const Rect& area) {
    return rounded_outward(
        {area.x / page_side, area.y / page_side, area.width / page_side, area.height / page_side});
}

void LayerStack::sync(std::span<const DrawCommand> commands, const ImageCache& cache) {
    const std::uint64_t generation = cache.get_generation();
    if (std::exchange(image_generation_, generation) != generation && tiles_.has_changed_image(cache)) {
        pages_.clear();
        tiles_ = TileTable(space_);
    }
    for (std::size_t i = 0; i < commands.size(); ++i) {
        StackedLayer& layer = layers_[i];
        layer.cells = get_cells(commands[i]);
        layer.cells.playback = space_.playback;
        const TileLayer& tiles = *layer.cells.layer;
        if (layer.revision == tiles.revision())
            continue;
        tiles.for_each_change(layer.revision, [&](Point chunk) { invalidate_chunk(layer.cells, chunk); });
        layer.revision = tiles.revision();
    }
}

void LayerStack::invalidate_chunk(const DrawCells& cells, Point chunk) {
    const Rect area = cells.get_bounds(Chunk::area(chunk));
    const IntRect touched = get_pages_covering(space_.from_layer.bounds(area));
    if (std::cmp_greater(touched.size().area(), pages_.size())) {
        for (auto& [key, page] : pages_)
            page.is_current = false;
        return;
    }
    for_each_point(touched, [&](Point index) {
        if (const auto found = pages_.find(to_hash_key(index)); found != pages_.end())
            found->second.is_current = false;
    });
}

void LayerStack::draw(const Frame& frame, const DrawCommand& command, const IntRect& pages) {
    const bool is_coarse = space_.kind == PageSpace::Kind::Coarse;
    DrawCommand page_command{{},
                             compute_page_transform(space_, command.to_screen),
                             command.clip,
                             is_coarse ? command.paint : Paint{},
                             is_coarse ? Sampling::Smooth : Sampling::Nearest};
    for_each_point(pages, [&](Point index) {
        Page& page = pages_[to_hash_key(index)];
        if (!page.is_current)
            frame.builder.update(
                page, to_vec2(index) * page_side,
                {space_, layers_, tiles_, is_coarse ? PageBuilder::Partition::Bounds : frame.partition});
        page.last_used_frame = frame.number;
        if (!page.pixels)
            return;
        frame.images.bind(page.image, page.pixels);
        page_command.payload = DrawQuads{page.instances, page.quads.data()};
        frame.output.add(page_command);
    });
    if (!tiles_.direct_cells().empty())
        draw_direct_tiles(frame, command, pages);
}

void LayerStack::draw_direct_tiles(const Frame& frame, const DrawCommand& command, const IntRect& pages) {
    const std::span<Quad> quads = frame.output.make_quads(tiles_.direct_cells().size());
    std::ranges::transform(tiles_.direct_cells(), quads.begin(),
                           [&](Cell cell) { return layers_.front().cells.get_quad(cell); });
    const Transform page_transform = compute_page_transform(space_, command.to_screen);
    for_each_point(pages, [&](Point index) {
        const Page& page = pages_[to_hash_key(index)];
        const IntRect clip =
            page.needs_clip
                ? pixels_in(page_transform.bounds(to_rect(page_area).moved(to_vec2(index) * page_side)))
                : command.clip;
        for (std::size_t i = 0; i < page.direct.layer_ends.size(); ++i)
            if (const std::span<const QuadInstance> instances = page.direct.get_layer(i); !instances.empty())
                frame.output.add({DrawQuads{instances, quads.data()}, command.to_screen,
                                  intersection(clip, command.clip),
                                  space_.kind == PageSpace::Kind::Coarse ? command.paint : layers_[i].paint,
                                  command.sampling});
    });
}

} // namespace tz::image
