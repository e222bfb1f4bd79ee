#pragma once

#include <terrazzo/draw/draw_list.hpp>
#include <terrazzo/model/property_view.hpp>

namespace tz::draw {

/// Set by `Scene::set_region_opacity`.
struct FadedRegion {
    IntRect cells;
    float opacity = 1;
};

/// A visible layer, with its transform and paint in the current frame.
struct LayerDrawState {
    const Map* map = nullptr;
    const Grid* grid = nullptr;
    const Layer* layer = nullptr;
    Vec2 offset;         ///< From the layer's space to the view's: the map's position, offsets and parallax.
    Transform to_screen; ///< From the layer's space.
    IntRect clip;
    Paint paint;
    std::span<const FadedRegion> faded_regions;

    DrawCommand make_command(const decltype(DrawCommand::payload)& payload) const {
        return {payload, to_screen, clip, paint};
    }
};

/// How far the strokes of shapes extend beyond their geometry, in screen pixels.
inline constexpr double shape_margin = 8;

/// Returns the bounds of a shape or text object, excluding `shape_margin`.
Rect compute_shape_bounds(const Grid& grid, const Object& object);

/// Adds a shape, as the editor shows it, or text.
void add_shape_or_text(DrawList& list, const LayerDrawState& state, const Object& object);

} // namespace tz::draw
