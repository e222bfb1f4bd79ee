#include "image/raster/compositor.hpp"

#include <terrazzo/grid/outline.hpp>

#include <bit>
#include <numeric>

namespace tz::image {
namespace {

constexpr int pixels_per_band = 1 << 16;
constexpr std::size_t max_task_count = 1 << 18;
constexpr std::uint32_t occluded_task = UINT32_MAX;

/// Above this scale, resampling a tile is faster than reading a prepared copy from memory.
constexpr double max_prepared_scale = 2;

bool is_integer(Vec2 v) {
    const auto distance_to_integer = [](double value) { return std::abs(value - floor_to_int(value + 0.5)); };
    return distance_to_integer(v.x) + distance_to_integer(v.y) < 1e-6;
}

} // namespace

void Compositor::begin(Canvas& canvas, Point corner, Edges edges, std::optional<Color> clear_color) {
    context_ = {&get_pixel_kernels(),
                {as_packed(canvas.pixels().data()), canvas.size().width},
                corner,
                canvas.bounds().moved(corner),
                {},
                edges};
    clear_color_ = clear_color;
    prepared_.trim();
}

void Compositor::add(const DrawCommand& command, FrameImages& images, Sampling sampling) {
    const IntRect clip = intersection(context_.clip, command.clip);
    if (clip.empty())
        return;
    if (std::holds_alternative<DrawFill>(command.payload) ||
        std::holds_alternative<DrawOutline>(command.payload))
        add_primitive(command, clip);
    else
        add_blits(command, images, sampling, clip);
}

Compositor::Prototype Compositor::make_prototype(const Blit& blit) {
    Prototype prototype{{.blend = blit.paint.blend,
                         .opacity = static_cast<std::uint8_t>(opacity_byte(blit.paint.opacity)),
                         .index = blits_.size()},
                        blit.bounds(),
                        blit.snaps() ? Edges::Hard : context_.edges};
    Task& task = prototype.task;
    const Rect& box = prototype.bounds;
    const bool has_hard_edges = prototype.edges == Edges::Hard && blit.is_axis_aligned();
    if (blit.snaps())
        prototype.tile_reuse = Prototype::TileReuse::Always;
    else if (has_hard_edges && is_integer(box.position()) && is_integer(box.size()) &&
             std::min(box.width, box.height) > 0.5 &&
             std::abs(blit.to_screen.determinant()) <= max_prepared_scale * max_prepared_scale)
        prototype.tile_reuse = Prototype::TileReuse::AtIntegerOffsets;
    const bool can_occlude = has_hard_edges && task.opacity == 255 && task.blend == BlendMode::Normal &&
                             blit.paint.tint.a == 255 &&
                             std::min(box.width, box.height) >= Occlusion::block_side;
    // Preparing a tile finds out about its alpha, which a hint makes unnecessary.
    if (blit.alpha_hint == AlphaHint::Unknown &&
        (prototype.tile_reuse != Prototype::TileReuse::Never || can_occlude))
        task.tile = prepared_.get_or_prepare(
            prototype.tile_reuse != Prototype::TileReuse::Never ? blit : Blit{blit.image, blit.source});
    task.opaque = can_occlude && (task.tile ? task.tile->opaque : blit.alpha_hint == AlphaHint::Opaque);
    if (!task.tile)
        prototype.tile_reuse = Prototype::TileReuse::Never;
    if (prototype.tile_reuse != Prototype::TileReuse::Always)
        blits_.push_back(
            {blit.image, blit.source, blit.to_screen, blit.paint, blit.sampling, blit.alpha_hint});
    return prototype;
}

void Compositor::add_instance(const Prototype& prototype, Vec2 shift, const IntRect& clip) {
    const Rect box = prototype.bounds.moved(shift);
    if (prototype.tile_reuse == Prototype::TileReuse::Always ||
        (prototype.tile_reuse == Prototype::TileReuse::AtIntegerOffsets && is_integer(shift))) {
        const Point corner = first_pixel_from(box.position());
        return add_task(prototype.task, corner,
                        intersection(prototype.task.tile->visible.moved(corner), clip));
    }
    const IntRect covered = prototype.edges == Edges::Hard ? pixels_in(box) : rounded_outward(box);
    const IntRect area = intersection(covered, clip);
    if (area.empty())
        return;
    Task task = prototype.task;
    task.kind = Kind::Blit;
    task.index = instances_.size();
    instances_.push_back({prototype.task.index, shift});
    add_task(task, covered.position(), area);
}

void Compositor::add_blits(const DrawCommand& command, FrameImages& images, Sampling sampling,
                           const IntRect& clip) {
    if (std::holds_alternative<DrawCells>(command.payload))
        return cells_.for_each(
            command, images, sampling, [&](const Blit& blit) { return make_prototype(blit); },
            [&](const Prototype& prototype, Vec2 shift) { add_instance(prototype, shift, clip); });
    for_each_blit(command, images, sampling, [&](const Blit& blit) {
        if (blits_.size() >= max_task_count)
            flush();
        if (!intersection(rounded_outward(blit.bounds()), clip).empty())
            add_instance(make_prototype(blit), {}, clip);
    });
}

void Compositor::add_primitive(const DrawCommand& command, const IntRect& clip) {
    IntRect area = clip;
    if (const auto* outline = std::get_if<DrawOutline>(&command.payload))
        area = intersection(
            clip, rounded_outward(
                      command.to_screen.bounds(compute_bounds(outline->points)).grown(outline->width + 1)));
    if (area.empty())
        return;
    commands_.push_back(&command);
    add_task({.kind = Kind::Command, .index = commands_.size() - 1}, {}, area);
}

inline void Compositor::add_task(const Task& task, Point corner, const IntRect& area) {
    if (area.empty())
        return;
    Task& added = tasks_.emplace_back(task);
    added.area = area;
    added.corner = corner;
    if (task.opaque && !tile_corner_)
        tile_corner_ = corner;
    if (tasks_.size() == max_task_count)
        draw_tasks();
}

void Compositor::sort_into_bands(int top, int band_height, std::size_t band_count) {
    const auto for_each_band = [&, shift = std::countr_zero(static_cast<unsigned>(band_height))](
                                   const Task& task, const auto& visit) {
        for (int band = (task.area.y - top) >> shift; band <= (task.area.bottom() - 1 - top) >> shift; ++band)
            visit(band_ends_[static_cast<std::size_t>(band)]);
    };
    band_ends_.assign(band_count + 1, 0);
    for (const Task& task : tasks_)
        for_each_band(task, [](std::size_t& count) { ++count; });
    std::exclusive_scan(band_ends_.begin(), band_ends_.end(), band_ends_.begin(), std::size_t{0});
    // Over-allocate, since a sprite that moves onto a band's edge is listed twice.
    if (by_band_.size() < band_ends_.back())
        by_band_.resize(2 * band_ends_.back());
    for (std::uint32_t i = 0; i < tasks_.size(); ++i)
        for_each_band(tasks_[i], [&](std::size_t& end) { by_band_[end++] = i; });
}

void Compositor::flush() {
    draw_tasks();
    blits_.clear();
}

void Compositor::draw_tasks() {
    const IntRect& canvas = context_.clip;
    if (canvas.empty() || (tasks_.empty() && !clear_color_))
        return;
    const auto band_height =
        static_cast<int>(std::bit_floor(static_cast<unsigned>(std::max(32, pixels_per_band / canvas.width))));
    // Bands are aligned to the tile grid, so few tiles span two bands.
    const int top = canvas.y - (tile_corner_ ? (canvas.y - tile_corner_->y) & (band_height - 1) : 0);
    const auto band_count = static_cast<std::size_t>((canvas.bottom() - top + band_height - 1) / band_height);
    sort_into_bands(top, band_height, band_count);
    for (std::size_t band = 0, first = 0; band < band_count; first = band_ends_[band++])
        draw_band(intersection(canvas, {canvas.x, top + static_cast<int>(band) * band_height, canvas.width,
                                        band_height}),
                  std::span(by_band_).subspan(first, band_ends_[band] - first));
    clear_color_.reset();
    tile_corner_.reset();
    tasks_.clear();
    instances_.clear();
    commands_.clear();
}

void Compositor::draw_band(const IntRect& band, std::span<std::uint32_t> tasks) {
    if (tile_corner_) {
        occlusion_.reset(band, *tile_corner_);
        for (std::size_t i = tasks.size(); i-- > 0;) {
            const Task& task = tasks_[tasks[i]];
            const IntRect area = intersection(band, task.area);
            if (occlusion_.is_occluded(area))
                tasks[i] = occluded_task;
            else if (task.opaque)
                occlusion_.add_occluder(area);
        }
    }
    if (clear_color_ && !(tile_corner_ && occlusion_.is_occluded(band)))
        std::fill_n(context_.get_rows(band.position()).first, band.size().area(),
                    std::bit_cast<PackedPixel>(premultiplied(*clear_color_)));
    for (const std::uint32_t index : tasks)
        if (index != occluded_task)
            run_task(tasks_[index], intersection(band, tasks_[index].area));
}

void Compositor::draw_tile(const Task& task, const IntRect& area) const {
    for (const PreparedTile::Column& column : task.tile->columns) {
        const IntRect instance = column.area.moved(task.corner);
        const IntRect part = intersection(area, instance);
        if (part.empty())
            continue;
        const PackedPixel* first =
            task.tile->rows[column.first_row + static_cast<std::size_t>(part.y - instance.y)].pixels.data();
        const Rows<const PackedPixel> source{first + (part.x - instance.x), max_lane_count};
        const PixelKernels& kernels = *context_.kernels;
        if (column.alpha == PreparedTile::Alpha::Any || task.opacity != 255 ||
            task.blend != BlendMode::Normal)
            kernels.blend(context_.get_rows(part.position()), source, part.size(), task.blend, task.opacity);
        else
            (column.alpha == PreparedTile::Alpha::Opaque ? kernels.copy : kernels.copy_masked)(
                context_.get_rows(part.position()), source, part.size());
    }
}

void Compositor::run_task(const Task& task, const IntRect& area) const {
    if (task.kind == Kind::Tile) {
        draw_tile(task, area);
        return;
    }
    RasterContext context = context_;
    context.clip = area;
    if (task.kind == Kind::Blit) {
        const BlitInstance& instance = instances_[task.index];
        const OwnedBlit& owned = blits_[instance.owned];
        draw_blit(context, {owned.image, owned.source, owned.to_screen.moved(instance.shift), owned.paint,
                            owned.sampling, owned.alpha_hint});
        return;
    }
    const DrawCommand& command = *commands_[task.index];
    context.paint = command.paint;
    if (const auto* fill = std::get_if<DrawFill>(&command.payload))
        fill_rect(context, area, fill->color);
    else
        draw_outline(context, std::get<DrawOutline>(command.payload), command.to_screen);
}

} // namespace tz::image
