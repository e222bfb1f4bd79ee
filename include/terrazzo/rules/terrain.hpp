#pragma once

#include <terrazzo/base/export.hpp>
#include <terrazzo/grid/grid.hpp>

#include <cstdint>
#include <optional>
#include <span>

namespace tz {

namespace rules {
struct WangTable;
}

/// The 1-based index of a Wang set's color. Painting `None` erases.
enum class Terrain : std::uint8_t { None = 0 };

/// A corner or an edge of a cell, in the order of `WangId`. On staggered and hexagonal maps the cell counts
/// as a diamond whose `Top` edge faces up and to the right.
enum class WangPlace : std::uint8_t { Top, TopRight, Right, BottomRight, Bottom, BottomLeft, Left, TopLeft };

/// A Wang set, preprocessed for painting. Cheap to copy, and safe to share between threads and maps.
class TERRAZZO_API TerrainSet {
public:
    /// `index` is into `tileset->wang_sets`.
    explicit TerrainSet(std::shared_ptr<const Tileset> tileset, std::size_t index = 0);
    /// The first Wang set of that name in the map's tilesets.
    static std::optional<TerrainSet> find(const Map& map, std::string_view name);

    const WangSet& wang_set() const;
    std::optional<Terrain> terrain(std::string_view name) const;
    /// The type of the set or, in a mixed one, `Corner` or `Edge` if the terrain occurs only there.
    WangType type_of(Terrain terrain) const;
    /// The terrains that a cell of `map` shows, with its flips. All zero for a tile that is not in the set.
    WangId terrains_of(const Map& map, Cell cell) const;

    const rules::WangTable& table() const { return *table_; }

private:
    std::shared_ptr<const rules::WangTable> table_;
};

struct TerrainOptions {
    /// The same seed gives the same tiles on every platform.
    std::uint64_t seed = 0;
    /// Whether cells around the painted ones may also change, to insert transition terrains.
    bool corrections = true;
    /// Whether the empty cell counts as a tile without terrain.
    bool erasing = true;
};

/// The result of painting.
struct Painted {
    IntRect changed; ///< The bounds of the cells that were assigned a tile.
    /// The cells for which the set has no matching tile. They are unchanged.
    std::vector<Point> unfit;
};

/// Tiled's terrain brush. Strokes are accumulated and then applied together. Terrains must belong to its set.
class TERRAZZO_API TerrainBrush {
public:
    TerrainBrush(TerrainSet set, const Layout& layout);

    /// Paints the whole cell, and the corners and edges that its neighbors share with it.
    void paint_cell(Point cell, Terrain terrain);
    /// Paints a corner or an edge in every cell that shares it.
    void paint(Point cell, WangPlace wang_index, Terrain terrain);
    /// Paints a corner or an edge in `cell` only. Its neighbors change only through corrections.
    void paint_inside(Point cell, WangPlace wang_index, Terrain terrain);
    /// Fills `cells` with random tiles that match each other and their neighbors, like Tiled's bucket fill.
    void scatter(const IntRect& cells);

    /// Writes the strokes to a layer of `map`, and clears them.
    Painted apply(Map& map, TileLayer& layer, const TerrainOptions& options = {});

private:
    struct Stroke {
        Point cell;
        WangPlace wang_index = WangPlace::Top;
        std::optional<Terrain> terrain; ///< Empty for a cell passed to `scatter`.
    };

    TerrainSet set_;
    Grid grid_;
    std::vector<Stroke> strokes_;
};

/// Fills `area` of a layer from one terrain for each of its cells, row by row. In a corner set that is the
/// terrain of the cell's top-left corner. In the others an edge or a corner takes the lowest terrain among
/// the cells that share it, so list the background first. Nothing outside the area changes.
TERRAZZO_API Painted fill_terrain(Map& map, TileLayer& layer, const TerrainSet& set, const IntRect& area,
                                  std::span<const Terrain> terrains, const TerrainOptions& options = {});

} // namespace tz
