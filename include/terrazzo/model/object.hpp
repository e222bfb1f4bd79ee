#pragma once

#include <terrazzo/base/export.hpp>
#include <terrazzo/model/cell.hpp>
#include <terrazzo/model/geometry.hpp>
#include <terrazzo/model/properties.hpp>
#include <terrazzo/model/source_details.hpp>

#include <memory>
#include <string>
#include <vector>

namespace tz {

struct Template;
struct Tile;
struct Tileset;

/// A tile of a tileset, or nothing. The tile need not exist: Tiled preserves dangling references.
struct TERRAZZO_API TileRef {
    std::shared_ptr<const Tileset> tileset;
    TileId id = 0;

    explicit operator bool() const { return tileset != nullptr; }
    /// The tile's metadata. Null for no tile, and for an atlas tile that has none.
    const Tile* data() const;
    friend bool operator==(const TileRef&, const TileRef&) = default;
};

enum class Shape : std::uint8_t { Rectangle, Ellipse, Capsule, Point, Polygon, Polyline, Text };
enum class HorizontalAlignment : std::uint8_t { Left, Center, Right, Justify };
enum class VerticalAlignment : std::uint8_t { Top, Center, Bottom };

struct Text {
    std::string content;
    std::string font_family = "sans-serif";
    int pixel_size = 16;
    Color color;
    HorizontalAlignment horizontal = HorizontalAlignment::Left;
    VerticalAlignment vertical = VerticalAlignment::Top;
    bool wrap = false;
    bool bold = false;
    bool italic = false;
    bool underline = false;
    bool strikeout = false;
    bool kerning = true;

    friend bool operator==(const Text&, const Text&) = default;
};

/// The fields that an instance sets itself rather than takes from its template.
struct Overrides {
    bool name = false;
    bool size = false;
    bool rotation = false;
    bool opacity = false;
    bool visible = false;
    bool tile = false;
    bool shape = false;
    bool text = false;

    friend bool operator==(const Overrides&, const Overrides&) = default;
};

/// An object of an object layer, or a collision shape of a tile. In a template's instance every field holds
/// the effective value, except the class and the properties: see `class_of` and `properties_of`.
struct Object {
    ObjectId id = ObjectId::None;
    Shape shape = Shape::Rectangle; ///< A tile takes precedence over it.
    Flips flips = Flips::None;      ///< Of the tile.
    bool visible = true;
    Overrides overrides;
    std::string name;
    std::string class_name;
    Vec2 position; ///< In object space: see `Grid::object_to_map`.
    Vec2 size;
    double rotation = 0; ///< About the position.
    double opacity = 1;
    TileRef tile;                     ///< Set on tile objects.
    std::vector<Vec2> points;         ///< Of a polygon or polyline, relative to the position.
    std::shared_ptr<const Text> text; ///< Set on text objects.
    std::shared_ptr<const Template> from_template;
    Properties properties;
};

struct Template {
    std::string path;
    Object object;            ///< Without id or position.
    bool placeholder = false; ///< Substitutes for a file that could not be loaded.
    SourceDetails source_details;
};

/// The effective class, which the editor shows: the object's own, else its template's, else its tile's. May
/// be empty.
TERRAZZO_API std::string_view class_of(const Object& object);

} // namespace tz
