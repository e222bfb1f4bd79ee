#pragma once

#include "level/stream/async_loader.hpp"
#include "level/stream/world_index.hpp"

namespace tz::level {

/// The extent of a map's cells, in its map space.
struct MapExtent {
    Rect cell_bounds;
    bool is_infinite = false;
};

struct MeasuredMap {
    MapIndex map;
    std::optional<Diagnostic> error; ///< Set if the map has no size and could not be loaded.
};

/// Determines which area each map of a world covers. The world's file may give no size, and for an infinite
/// map its size need not contain the cells, so such maps are measured in the background.
class WorldAreas {
public:
    WorldAreas() = default;
    explicit WorldAreas(const World& world);

    const WorldIndex& index() const { return index_; }
    void set_extent(MapIndex map, const WorldMap& declared, const MapExtent& extent);
    /// The infinite maps that have been measured, with their `MapExtent::cell_bounds`.
    const std::map<MapIndex, Rect>& infinite_maps() const { return infinite_maps_; }

    /// True if `area` may lie in a map that has not been measured yet.
    bool is_uncertain(const Rect& area) const;
    bool is_measuring(std::span<const Rect> focus) const { return task_ || !select_maps(focus).empty(); }
    /// Applies a finished measurement and starts the next. Returns the maps that were read.
    std::vector<MeasuredMap> update(const World& world, std::span<const Rect> focus, AsyncLoader& loader,
                                    Waiting waiting);

private:
    enum class State : std::uint8_t { Unknown, Declared, Measured };

    struct Measurement {
        MapIndex map;
        Result<MapExtent> extent;
    };

    bool contains_map(const Rect& area) const;
    std::vector<MapIndex> list_unmeasured_neighbors(const Rect& area) const;
    std::vector<MapIndex> select_maps(std::span<const Rect> focus) const;
    void set_measured(MapIndex map);

    WorldIndex index_;
    std::vector<State> states_;
    std::size_t unknown_count_ = 0;
    MapIndex first_unknown_ = 0; ///< No earlier map is `Unknown`.
    std::map<MapIndex, Rect> infinite_maps_;
    std::optional<Task<std::vector<Measurement>>> task_;
};

} // namespace tz::level
