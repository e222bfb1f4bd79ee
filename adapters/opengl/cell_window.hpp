#pragma once

#include "api.hpp"

#include <vector>

namespace tz::gl {

/// The chunks of a tile layer around one view, unconverted, in a texture that wraps around: a cell lies at
/// its position modulo the texture's size. Scrolling uploads only the chunks that come into view.
class CellWindow {
public:
    CellWindow(const Api& api, const TileLayer& layer, const IntRect& viewport)
        : api_(api), texture_(api, Unit::Cells), revision_(layer.revision()), viewport_(viewport) {}

    bool is_for_layer(const TileLayer& layer) const { return revision_.shares_log(layer.revision()); }
    /// Cameras are distinguished by their viewports.
    bool belongs_to(const TileLayer& layer, const IntRect& viewport) const {
        return is_for_layer(layer) && viewport_ == viewport;
    }
    /// Brings these cells up to date, and binds the texture. Their chunks must fit a texture.
    void bind(const TileLayer& layer, const IntRect& cells, int max_texture_side);

    /// The texture's size in cells, and where a cell is in it.
    Size size() const { return {slot_counts_.width * Chunk::side, slot_counts_.height * Chunk::side}; }
    Point wrap_cell(Point cell) const;

private:
    struct Slot {
        std::optional<Point> chunk;
        bool is_blank = false;
    };

    Slot& get_slot(Point chunk);
    void upload_chunk(const TileLayer& layer, Point chunk);

    const Api& api_;
    Texture texture_;
    Revision revision_;
    IntRect viewport_;
    Size slot_counts_;
    std::vector<Slot> slots_;
    IntRect loaded_; ///< Chunks that are all known to be in their slots.
};

} // namespace tz::gl
