#pragma once

#include <terrazzo/model/geometry.hpp>
#include <terrazzo/model/properties.hpp>
#include <terrazzo/model/source_details.hpp>

#include <string>
#include <vector>

namespace tz {

struct WorldMap {
    std::string path; ///< Resolved.
    IntRect area;     ///< In the world's pixels; its corner is where the map's origin goes.
    bool from_pattern = false;

    friend bool operator==(const WorldMap&, const WorldMap&) = default;
};

/// Positions each file in the world's directory whose name matches `expression`, by its two capture groups.
struct WorldPattern {
    std::string expression;
    Point multiplier{1, 1};
    Point offset;
    Size map_size{1, 1};

    friend bool operator==(const WorldPattern&, const WorldPattern&) = default;
};

/// The paths and positions of adjacent maps. It does not hold the maps.
struct World {
    std::string path;
    std::vector<WorldMap> maps; ///< The listed ones, then those that the patterns found.
    std::vector<WorldPattern> patterns;
    Properties properties;
    bool only_show_adjacent_maps = false;
    Size grid_size; ///< For snapping in the editor.
    SourceDetails source_details;

    friend bool operator==(const World&, const World&) = default;
};

} // namespace tz
