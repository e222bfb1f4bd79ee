#include "image/cache/page_space.hpp"

#include <terrazzo/image/blit.hpp>

#include <bit>

namespace tz::image {
namespace {

constexpr int max_coarse_level = 30;
/// In page pixels. It bounds the number of animated quads in a view.
constexpr double min_animated_cell_height = 4;

/// Returns the coarsest level at which tiles can be composited: their edges are on pixel borders there, or
/// they are still eight pixels high. It is coarser if a huge tile or offset would otherwise span many pages.
int compute_coarsest_tile_level(const DrawCells& cells) {
    const Grid& grid = cells.appearances->grid();
    const auto reach = static_cast<unsigned>(
        ceil_to_int(std::max({cells.tile_bounds.width, cells.tile_bounds.height, 0.0})));
    const auto width = static_cast<unsigned>(grid.cell_size().width);
    const auto height = static_cast<unsigned>(grid.cell_size().height);
    const int aligned_level =
        grid.layout().orientation == Orientation::Orthogonal ? std::countr_zero(width | height) : 0;
    return std::max({aligned_level, static_cast<int>(std::bit_width(std::min(width, height))) - 4,
                     static_cast<int>(std::bit_width(reach / page_side))});
}

std::optional<PageSpace> select_coarse_space(const DrawCommand& command, int level) {
    const auto& cells = std::get<DrawCells>(command.payload);
    const Paint& paint = command.paint;
    const Grid& grid = cells.appearances->grid();
    const double scale = std::ldexp(1.0, -level);
    const Playback playback =
        grid.cell_size().height * scale < min_animated_cell_height ? Playback::FirstFrame : cells.playback;
    // Animated quads are clipped to their pages, which must therefore be rectangles on the screen.
    const bool is_animated = playback == Playback::CurrentFrame && cells.appearances->has_animations();
    if (level > max_coarse_level || (is_animated && !is_axis_aligned(command.to_screen)))
        return {};
    return PageSpace{PageSpace::Kind::Coarse,
                     Transform::scaling({scale, scale}),
                     Sampling::Smooth,
                     Minification::Filtered,
                     playback,
                     level,
                     std::max(0, level - compute_coarsest_tile_level(cells)),
                     is_animated &&
                         (paint.opacity < 1 || paint.tint.a < 255 || paint.blend != BlendMode::Normal)};
}

/// The rounding absorbs floating-point error, which would otherwise give each frame another space.
double get_subpixel_phase(double position) {
    constexpr double steps_per_pixel = 1 << 20;
    const double rounded = std::round(position * steps_per_pixel) / steps_per_pixel;
    return rounded - std::floor(rounded);
}

} // namespace

std::optional<PageSpace> select_page_space(const DrawCommand& command, const RenderSettings& settings,
                                           const LayerCache::Target& target) {
    const auto& cells = std::get<DrawCells>(command.payload);
    const Transform& to_screen = command.to_screen;
    if (!to_screen.is_invertible() || !is_finite(to_screen.origin))
        return {};
    const int level = compute_minification_level(to_screen, target.pixel_density);
    if (level > 0 && settings.minification == Minification::Filtered)
        if (const std::optional<PageSpace> space = select_coarse_space(command, level))
            return space;
    if (target.resolution == LayerCache::Resolution::None || command.paint.blend != BlendMode::Normal)
        return {};

    const Sampling sampling = command.sampling.value_or(settings.sampling);
    const bool scales_exactly =
        target.resolution == LayerCache::Resolution::Map && sampling == Sampling::Nearest;
    if (level == 0 && (is_unscaled(to_screen) || (scales_exactly && is_axis_aligned(to_screen))))
        return PageSpace{.playback = cells.playback};
    if (target.pixel_density != 1)
        return {};
    const Vec2 phase{get_subpixel_phase(to_screen.origin.x), get_subpixel_phase(to_screen.origin.y)};
    return PageSpace{PageSpace::Kind::Screen,
                     {to_screen.x_axis, to_screen.y_axis, phase},
                     sampling,
                     settings.minification,
                     cells.playback};
}

Transform compute_page_transform(const PageSpace& space, const Transform& to_screen) {
    if (space.kind != PageSpace::Kind::Screen)
        return to_screen * space.from_layer.inverse();
    const Vec2 shift = to_screen.origin - space.from_layer.origin;
    return Transform::translation({std::round(shift.x), std::round(shift.y)});
}

} // namespace tz::image
