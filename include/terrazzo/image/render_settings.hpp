#pragma once

#include <terrazzo/draw/draw_list.hpp>

#include <functional>

namespace tz {

/// How a view at a zoom of 1/2 or less is drawn.
enum class Minification {
    /// From box-filtered copies at power-of-two scales, which do not shimmer. Cells less than four pixels
    /// high show the first frame of their animation.
    Filtered,
    Unfiltered, ///< With `RenderSettings::sampling`, as Tiled does.
};

/// Draws the sprite of a `DrawCustom`, whose `to_screen` has the sprite's position as its origin. It must not
/// use the renderer that calls it.
using CustomDrawer = std::function<void(std::uint64_t id, const DrawCommand& command)>;

/// The settings that every renderer has. They may change between frames.
struct RenderSettings {
    Sampling sampling = Sampling::Nearest;
    Minification minification = Minification::Filtered;
    /// Limits the pixels that the renderer's `LayerCache` keeps between frames. 0 disables the cache.
    std::size_t layer_cache_bytes = std::size_t{256} << 20;
    /// Called with the game's own graphics state restored.
    CustomDrawer draw_custom;
};

} // namespace tz
