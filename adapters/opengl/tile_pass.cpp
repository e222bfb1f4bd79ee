#include "tile_pass.hpp"

#include "shaders.hpp"

namespace tz::gl {
namespace {

constexpr std::uint64_t max_idle_frame_count = 120;
/// A viewport that changes every frame would otherwise accumulate windows.
constexpr std::ptrdiff_t max_windows_per_layer = 8;
/// The approximate number of per-pixel cell lookups that cost as much as the six vertices of one cell.
constexpr double lookups_per_scattered_cell = 16;
constexpr double max_lookups_per_pixel = 4096;
constexpr std::int64_t max_minified_blit_count = 1 << 19;

Point to_point(Size size) {
    return {size.width, size.height};
}

Program make_scatter_program(const Api& api, Variant variant) {
    return {
        api,
        variant,
        {shaders::tile_lookup, shaders::scatter_vertex},
        {shaders::compositing, shaders::tile_lookup, shaders::tile_compositing, shaders::scatter_fragment}};
}

Program make_gather_program(const Api& api, Variant variant) {
    return {
        api,
        variant,
        {shaders::gather_vertex},
        {shaders::compositing, shaders::tile_lookup, shaders::tile_compositing, shaders::gather_fragment}};
}

} // namespace

TilePass::TilePass(const Api& api)
    : api_(api), max_texture_side_(api.get(MaxTextureSize)),
      scatter_{make_scatter_program(api, Variant::Plain), make_scatter_program(api, Variant::Full)},
      gather_{make_gather_program(api, Variant::Plain), make_gather_program(api, Variant::Full)},
      no_vertices_(api, api.glGenVertexArrays, api.glDeleteVertexArrays) {}

std::string TilePass::get_error_message() const {
    for (const auto* programs : {&scatter_, &gather_})
        for (const Program& program : *programs)
            if (!program.get_error_message().empty())
                return program.get_error_message();
    return {};
}

template <class T, class... Key>
TilePass::CacheEntry<T>& TilePass::find_or_create(std::list<CacheEntry<T>>& cache, const Key&... key) {
    const auto found = std::ranges::find_if(
        cache, [&](const CacheEntry<T>& entry) { return entry.item.belongs_to(key...); });
    return found != cache.end() ? *found : cache.emplace_back(api_, key...);
}

void TilePass::begin_frame(const TargetFormat& target) {
    target_ = target;
    ++frame_;
    const auto is_stale = [&](const auto& entry) {
        return entry.last_used_frame + max_idle_frame_count < frame_;
    };
    tables_.remove_if(is_stale);
    windows_.remove_if(is_stale);
}

std::optional<TilePass::Plan> TilePass::plan(const DrawCommand& command, FrameImages& images,
                                             ImagePool& pool) {
    const auto& cells = std::get<DrawCells>(command.payload);
    // The shader cannot read halved images.
    if (images.is_minified(command.to_screen) && cells.cells.size().area() <= max_minified_blit_count)
        return {};
    const Size chunks = Chunk::covering(cells.cells).size();
    const bool mostly_empty =
        chunks.area() > 1024 && std::cmp_greater(chunks.area() / 64, cells.layer->chunk_count());
    const std::optional<CellDrawOrder> order = CellDrawOrder::compute(cells);
    if (!order || mostly_empty || std::max(chunks.width, chunks.height) > max_texture_side_ / Chunk::side)
        return {};

    const Rect search =
        order->advance.inverse().bounds({-cells.tile_bounds.right(), -cells.tile_bounds.bottom(),
                                         cells.tile_bounds.width, cells.tile_bounds.height});
    const double lookups_per_pixel = 2 * std::max(1.0, search.width) * std::max(0.5, search.height);
    const double cell_count = 2.0 * static_cast<double>(order->count.area());
    const bool gather = target_.needs_backdrop(command.paint.blend) || 6 * cell_count > INT32_MAX ||
                        lookups_per_scattered_cell * cell_count >
                            lookups_per_pixel * static_cast<double>(command.clip.size().area());
    if (gather && lookups_per_pixel > max_lookups_per_pixel)
        return {};

    CacheEntry<AppearanceTexture>& table = find_or_create(tables_, *cells.appearances);
    table.last_used_frame = frame_;
    if (!table.item.sync(*cells.appearances, images, pool, max_texture_side_))
        return {};
    return Plan{*order, search.grown(0.01), gather ? Method::Gather : Method::Scatter, &table.item};
}

void TilePass::draw(const DrawCommand& command, const Plan& plan, const ImagePool& pool,
                    const IntRect& viewport, Sampling sampling) {
    const auto& cells = std::get<DrawCells>(command.payload);
    const CellDrawOrder& order = plan.order;
    CacheEntry<CellWindow>& window = find_or_create(windows_, *cells.layer, command.clip);
    if (std::exchange(window.last_used_frame, frame_) == 0) {
        std::ptrdiff_t window_count = 0;
        windows_.splice(windows_.begin(), windows_, std::prev(windows_.end()));
        windows_.remove_if([&](const CacheEntry<CellWindow>& entry) {
            return entry.item.is_for_layer(*cells.layer) && ++window_count > max_windows_per_layer;
        });
    }
    window.item.bind(*cells.layer, cells.cells, max_texture_side_);
    plan.table->bind(pool);

    const Transform to_map = command.to_screen.inverse();
    const Vec2 center = to_map(to_rect(command.clip).center());
    const Vec2 origin{std::floor(center.x), std::floor(center.y)};
    const Point corner = cells.cells.position();
    const Program& program =
        (plan.method == Method::Gather
             ? gather_
             : scatter_)[static_cast<std::size_t>(select_variant(target_, command.paint.blend, sampling))];
    program.use(viewport, target_, command.paint.blend);
    program.set("first_cells", order.first[0] - corner, order.first[1] - corner);
    program.set("steps", order.step, order.pair_step);
    program.set("limits", to_point(cells.cells.size()), to_point(order.count));
    program.set("window", window.item.wrap_cell(corner), to_point(window.item.size()));
    program.set(
        "table", Point{plan.table->tiles_start(), plan.table->records_start()},
        {cells.playback == Playback::FirstFrame ? 0 : static_cast<int>(cells.appearances->time().count()),
         0});
    program.set("first_anchors", order.first_anchor[0] - origin, order.first_anchor[1] - origin);
    program.set("advance", order.advance);
    program.set("map_axes", to_map);
    program.set("origins", to_map.origin - origin, sample_point - Vec2{0.5, 0.5});
    program.set("tint", command.paint.tint);
    program.set("flash", command.paint.flash);
    program.set("settings",
                Vec2{opacity_byte(command.paint.opacity) / 255.0, sampling == Sampling::Smooth ? 1.0 : 0.0},
                {});
    program.set("to_indices", order.advance.inverse());
    program.set("search", plan.search.position(), plan.search.position() + plan.search.size());
    api_.glBindVertexArray(no_vertices_.name());
    if (!order.count.empty())
        api_.glDrawArrays(Triangles, 0,
                          plan.method == Method::Gather ? 3 : static_cast<int>(12 * order.count.area()));
}

} // namespace tz::gl
