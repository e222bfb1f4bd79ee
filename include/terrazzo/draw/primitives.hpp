#pragma once

/// Appends the game's own shapes and images to a list. Coordinates are in the space of `view`: pass
/// `camera.view()` for the map's, or `{.viewport = screen}` for screen pixels.

#include <terrazzo/base/export.hpp>
#include <terrazzo/draw/camera.hpp>
#include <terrazzo/draw/draw_list.hpp>

namespace tz {

/// Fills `area`.
TERRAZZO_API void draw_rectangle(DrawList& list, const View& view, const Rect& area, Color color,
                                 BlendMode blend = BlendMode::Normal);

/// `width` is in screen pixels. The line has square ends that stop at `from` and `to`.
TERRAZZO_API void draw_line(DrawList& list, const View& view, Vec2 from, Vec2 to, Color color,
                            double width = 1);

/// Stretches `image` over `area`. The list copies the reference. `sampling` overrides the renderer's.
TERRAZZO_API void draw_image(DrawList& list, const View& view, const ImageRef& image, const Rect& area,
                             const Paint& paint = {}, std::optional<Sampling> sampling = {});

} // namespace tz
