#pragma once

/// Generated maps of many kinds, on disk with their images. The large ones have about ten times the cells,
/// objects or tilesets of the conformance kit's largest.

#include <terrazzo/draw/camera.hpp>
#include <terrazzo/model/map.hpp>

#include <filesystem>
#include <functional>

namespace tz::bench {

inline constexpr Size full_hd{1920, 1080};

struct BenchmarkMap {
    std::string name;
    std::filesystem::path path;
    Map map; ///< As loaded from `path`.

    /// A 1920×1080 view of an area that has tiles.
    Camera camera(double zoom = 1) const;
};

/// Generates each map in a temporary directory and visits it. If `only` is not empty, only the map of that
/// name.
void for_each_benchmark_map(std::string_view only, const std::function<void(const BenchmarkMap&)>& visit);

} // namespace tz::bench
