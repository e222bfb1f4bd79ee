#pragma once

#include <terrazzo/base/export.hpp>
#include <terrazzo/draw/scene.hpp>
#include <terrazzo/image/cpu_renderer.hpp>

#include <filesystem>
#include <functional>

namespace tz {

struct PlacedMap {
    const Map* map = nullptr;
    Vec2 offset; ///< The map's origin in the world.
};

/// A still picture of a map or a world, by default the one that Tiled exports: every object shown, and no
/// parallax, y-sorting or background color. The maps must outlive it. Rendering uses the executor and the
/// memory limit of the `ImageCache`.
struct TERRAZZO_API Picture {
    /// The limits of the output size. `render` is also subject to `Limits::image_pixels`.
    static constexpr int max_side = 1 << 20;
    static constexpr std::int64_t max_pixels = std::int64_t{1} << 34;

    std::vector<PlacedMap> maps;
    IntRect area; ///< In map space, or the world's.
    Vec2 scale{1, 1};
    std::chrono::milliseconds time{};
    DrawOptions options{
        .objects = ObjectKinds::All, .background = false, .parallax = false, .y_sorting = false};
    Sampling sampling = Sampling::Smooth;
    Minification minification = Minification::Unfiltered;
    Edges edges = Edges::Hard;
    /// Adds to each strip of the picture, after the maps. Called from several threads at once.
    std::function<void(DrawList&, const View&)> overlay;
    /// Called with the completed fraction, from 0 to 1, by one thread at a time. Returning false cancels the
    /// picture.
    std::function<bool(double)> progress;

    explicit Picture(const Map& map);
    explicit Picture(Map&&) = delete;
    explicit Picture(std::vector<PlacedMap> world);

    /// The area times the scale, rounded down.
    Size size() const;

    /// Images that cannot be decoded are reported as warnings.
    Result<Image> render(const ImageCache& images = ImageCache()) const;
    /// As `save_image`. A PNG is compressed strip by strip, so memory does not grow with its height.
    Result<> save(const std::filesystem::path& path, const ImageCache& images = ImageCache()) const;
};

} // namespace tz
