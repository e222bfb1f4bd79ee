#pragma once

#include <terrazzo/base/export.hpp>
#include <terrazzo/model/layer.hpp>

#include <array>
#include <chrono>
#include <optional>
#include <string>
#include <vector>

namespace tz {

struct Frame {
    TileId tile = 0;
    std::chrono::milliseconds duration{}; ///< Zero or less stops the animation at this frame.

    friend bool operator==(const Frame&, const Frame&) = default;
};

/// A tile's metadata.
struct Tile {
    TileId id = 0;
    std::string class_name;
    double probability = 1;
    Properties properties;
    ImageRef image;     ///< In a collection.
    IntRect image_area; ///< The part of `image` that is the tile; empty for all of it.
    std::vector<Frame> animation;
    /// An object layer of collision shapes, relative to the top-left corner of the tile's image; or null.
    std::shared_ptr<const Layer> collision;
};

/// Tiles in the editor's display order, found by id in constant time.
class TERRAZZO_API TileList {
public:
    /// Returns null if absent. Pointers and references are valid until the next `declare`. Do not change a
    /// tile's id.
    const Tile* find(TileId id) const {
        const std::uint32_t position = index_.find(id);
        return position == HashIndex::npos ? nullptr : &tiles_[position];
    }
    /// The tile with that id, added at the end if it is new.
    Tile& declare(TileId id);

    const Tile* begin() const { return tiles_.data(); }
    const Tile* end() const { return tiles_.data() + tiles_.size(); }
    Tile* begin() { return tiles_.data(); }
    Tile* end() { return tiles_.data() + tiles_.size(); }
    std::size_t size() const { return tiles_.size(); }
    void reserve(std::size_t count) { tiles_.reserve(count); }

private:
    std::vector<Tile> tiles_;
    HashIndex index_;
};

/// The 1-based color index, or 0 for none, of each edge and corner of a tile, clockwise from the top edge.
using WangId = std::array<std::uint8_t, 8>;

enum class WangType { Corner, Edge, Mixed };

struct WangColor {
    std::string name;
    std::string class_name;
    Color color;
    std::optional<TileId> tile; ///< Its icon in the editor.
    double probability = 1;
    Properties properties;

    friend bool operator==(const WangColor&, const WangColor&) = default;
};

struct WangTile {
    TileId tile = 0;
    WangId colors{};

    friend bool operator==(const WangTile&, const WangTile&) = default;
};

/// A terrain set, in the editor's terms.
struct WangSet {
    std::string name;
    std::string class_name;
    WangType type = WangType::Mixed;
    std::optional<TileId> tile; ///< Its icon in the editor.
    std::vector<WangColor> colors;
    std::vector<WangTile> tiles; ///< By ascending tile.
    Properties properties;

    friend bool operator==(const WangSet&, const WangSet&) = default;
};

/// The point of a tile object that its position refers to.
enum class Alignment {
    Unspecified,
    TopLeft,
    Top,
    TopRight,
    Left,
    Center,
    Right,
    BottomLeft,
    Bottom,
    BottomRight
};
enum class RenderSize { Tile, Grid };
enum class FillMode { Stretch, PreserveAspectFit };
enum class Orientation { Orthogonal, Isometric, Staggered, Hexagonal, Oblique };

/// The ways in which terrain painting may reuse a tile.
struct Transformations {
    bool flip_horizontally = false;
    bool flip_vertically = false;
    bool rotate = false;
    bool prefer_untransformed = false;

    friend bool operator==(const Transformations&, const Transformations&) = default;
};

/// The target and format of the editor's last export.
struct ExportSettings {
    std::string target;
    std::string format;

    friend bool operator==(const ExportSettings&, const ExportSettings&) = default;
};

/// The source rectangle of a tile. `image` points into the tileset, and is null if there are none.
struct TileImage {
    const ImageRef* image = nullptr;
    IntRect area;
};

/// An atlas of tiles in one image, or a collection of tiles with an image each. Maps share tilesets and never
/// change them: to change one, edit a copy and call `Map::replace_tileset`.
struct TERRAZZO_API Tileset {
    std::string name;
    Size tile_size;
    ImageRef image; ///< Set for an atlas.
    int spacing = 0;
    int margin = 0;
    TileList tiles;   ///< All of a collection's; of an atlas's, only those with metadata.
    std::string path; ///< Of its own file; empty if it is embedded in a map.
    std::string class_name;
    Properties properties;
    Point tile_offset; ///< Added to the position of every tile.
    Alignment object_alignment = Alignment::Unspecified;
    RenderSize render_size = RenderSize::Tile;
    FillMode fill_mode = FillMode::Stretch;
    /// The grid that collision shapes are drawn on: orthogonal or isometric. An empty size means `tile_size`.
    Orientation grid_orientation = Orientation::Orthogonal;
    Size grid_size;
    std::vector<WangSet> wang_sets;
    Transformations transformations;
    int declared_columns = 0; ///< Matters only to the editor, for a collection or a missing atlas.
    std::optional<Color> background;
    ExportSettings last_export;
    bool placeholder = false;     ///< Substitutes for a file that could not be loaded.
    SourceDetails source_details; ///< Of its own file.

    /// The columns and rows that fit the atlas image; 0×0 for a collection or a missing image.
    Size atlas_size() const;
    bool contains(TileId id) const;
    /// The number of tiles that exist, and one more than the highest id among them.
    std::size_t tile_count() const;
    TileId next_id() const;
    /// A tile without pixels still has an area, which gives its size, if it is declared.
    TileImage get_image(TileId id) const;
};

/// Returns the tile's own collision shapes, or null if it has none.
TERRAZZO_API const ObjectLayer* find_collision_layer(const TileRef& tile);
/// Returns the tile whose collision shapes apply to `tile`: itself or, for an animated tile without shapes,
/// its first frame.
TERRAZZO_API TileRef find_collision_tile(const TileRef& tile);

} // namespace tz
