#pragma once

#include <terrazzo/draw/draw_list.hpp>

namespace tz::draw {

/// The shifts that Tiled's export of a whole isometric map with an odd tile size gives each tile layer.
class AnchorShiftCache {
public:
    /// `layer` must be a tile layer. `layer_count`, the map's, bounds the size of the cache.
    AnchorShifts get(const Map& map, const Layer& layer, std::size_t layer_count);

private:
    struct Entry {
        Revision revision;
        AnchorShifts shifts;
    };

    std::vector<Entry> entries_;
};

} // namespace tz::draw
