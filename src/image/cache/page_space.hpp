#pragma once

#include <terrazzo/image/layer_cache.hpp>

namespace tz::image {

inline constexpr int page_side = LayerCache::page_side;
inline constexpr IntRect page_area{0, 0, page_side, page_side};

/// The pixel grid in which a stack of layers is composited. It does not change as the view scrolls.
struct PageSpace {
    enum class Kind {
        Map,    ///< The layers' own pixels.
        Screen, ///< The screen's, apart from an integer translation.
        Coarse, ///< The layers' own, halved `level` times.
    };

    Kind kind = Kind::Map;
    Transform from_layer;
    Sampling sampling = Sampling::Nearest; ///< For the tiles in a page.
    Minification minification = Minification::Unfiltered;
    Playback playback = Playback::CurrentFrame;
    int level = 0;
    /// A coarse page is drawn this many levels finer and then halved, since tile edges that fall within a
    /// pixel would leave translucent seams.
    int supersampling_depth = 0;
    /// True if the pages are drawn with a paint under which opaque pixels do not replace the destination.
    bool has_translucent_paint = false;

    friend bool operator==(const PageSpace&, const PageSpace&) = default;
};

/// Returns nothing if `command`, which must hold `DrawCells`, has to be drawn directly.
std::optional<PageSpace> select_page_space(const DrawCommand& command, const RenderSettings& settings,
                                           const LayerCache::Target& target);

/// Returns the transform from `space` to the screen, for layers that `to_screen` places there.
Transform compute_page_transform(const PageSpace& space, const Transform& to_screen);

} // namespace tz::image
