#pragma once

#include "benchmark_maps.hpp"
#include "random_tile_map.hpp"
#include "support.hpp"

namespace tz::bench {

/// A renderer that draws to a 1920×1080 target, and a hand-written baseline for it.
class Backend {
public:
    virtual ~Backend() = default;
    virtual void draw(const DrawList& list) = 0;
    virtual void draw_baseline(const RandomTileMap& tile_map, const Camera& camera) = 0;
    /// Waits for the device, and clears the target for the next frame.
    virtual void finish() = 0;
};

/// `atlas` is the image of the maps that `draw_baseline` draws.
std::unique_ptr<Backend> make_opengl_backend(const ImageCache& images, const Canvas& atlas);
std::unique_ptr<Backend> make_sdl_backend(const ImageCache& images, const Canvas& atlas);

} // namespace tz::bench
