#pragma once

#include <terrazzo/base/export.hpp>
#include <terrazzo/collide/geometry.hpp>
#include <terrazzo/image/picture.hpp>

namespace tz {

/// Adds the outlines that the view shows to a list, as from `outlines_in(colliders, view.visible_area())`:
/// solids in red, platforms in yellow and sensors in cyan.
TERRAZZO_API void draw_outlines(DrawList& list, const View& view, std::span<const Outline> outlines);

/// Sets a picture's overlay to the outlines of its maps' colliders. Call it once its area is final.
TERRAZZO_API void overlay_colliders(Picture& picture, const CollisionOptions& options = {});

} // namespace tz
