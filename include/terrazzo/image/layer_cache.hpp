#pragma once

#include <terrazzo/base/export.hpp>
#include <terrazzo/image/frame_images.hpp>

namespace tz {

/// Composites consecutive tile layers into square pages, and replaces their commands by those pages, so that
/// scrolling draws only the tiles that come into view. Animated tiles, and the tiles that overlap them, stay
/// quads. Every renderer contains one. Not thread-safe.
class TERRAZZO_API LayerCache {
public:
    static constexpr int page_side = 256;

    /// The resolution of the pages of a view that is not minified.
    enum class Resolution {
        None,   ///< Such a view is not cached.
        Screen, ///< For a renderer that copies much faster than it scales.
        Map,    ///< The map's, where scaling a page gives the same pixels as scaling its tiles.
    };

    struct Target {
        Resolution resolution = Resolution::Map;
        double pixel_density = 1;      ///< Output pixels for each pixel of the list.
        std::optional<IntRect> bounds; ///< The pixels that exist, if known.
    };

    explicit LayerCache(const ImageCache& images);
    LayerCache(LayerCache&&) noexcept;
    LayerCache& operator=(LayerCache&&) noexcept;
    ~LayerCache();

    /// Begins a frame of `images`, and returns a list that draws the same picture as `list` through them. The
    /// result is valid while `list` is, until the next call.
    const DrawList& apply(const DrawList& list, FrameImages& images, const RenderSettings& settings,
                          const Target& target);
    /// The bytes that are counted against `RenderSettings::layer_cache_bytes`.
    std::size_t get_byte_count() const;

private:
    class State;
    std::unique_ptr<State> state_;
};

} // namespace tz
