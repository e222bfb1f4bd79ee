#pragma once

#include <terrazzo/base/export.hpp>
#include <terrazzo/model/project.hpp>
#include <terrazzo/model/tileset.hpp>

#include <deque>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tz {

enum class RenderOrder { RightDown, RightUp, LeftDown, LeftUp };
enum class StaggerAxis { X, Y };
enum class StaggerIndex { Odd, Even };

/// The shape of a map's grid. `Grid` computes its geometry.
struct Layout {
    Size size; ///< In cells. An infinite map has one too, but it limits nothing.
    Size tile_size;
    Orientation orientation = Orientation::Orthogonal;
    bool infinite = false;
    RenderOrder render_order = RenderOrder::RightDown;
    StaggerAxis stagger_axis = StaggerAxis::Y;
    StaggerIndex stagger_index = StaggerIndex::Odd;
    int hex_side = 0;
    Point skew; ///< Of an oblique map: pixels to the right for each row, and down for each column.

    /// The cells that can hold a tile: `size`, or on an infinite map all within ±`TileLayer::max_cell`.
    constexpr IntRect valid_cells() const {
        const IntRect addressable = IntRect{}.grown(TileLayer::max_cell);
        return infinite ? addressable : intersection(addressable, {0, 0, size.width, size.height});
    }
    friend bool operator==(const Layout&, const Layout&) = default;
};

enum class Encoding { Xml, Csv, Base64, Gzip, Zlib, Zstd };

/// The storage settings of the map's file.
struct Storage {
    Encoding encoding = Encoding::Zlib;
    int compression_level = -1; ///< -1 for the default.
    Size chunk_size{16, 16};    ///< In the file of an infinite map.
    ExportSettings last_export;

    friend bool operator==(const Storage&, const Storage&) = default;
};

/// The ids that a map's file does not contain. They were assigned in file order, so unlike the others they
/// may change between two versions of the file.
struct GeneratedIds {
    std::vector<LayerId> layers; ///< Assigned by the loader, to layers without an id.
    std::vector<ObjectId> objects;
    std::vector<LayerId> reassigned_layers; ///< Assigned by `Map::ensure_unique_ids`.
    std::vector<ObjectId> reassigned_objects;
};

/// An object and its layer. The pointers are valid until the map is next edited; the ids stay valid.
struct FoundObject {
    const Object* object = nullptr;
    const Layer* layer = nullptr;
    ObjectId object_id = object ? object->id : ObjectId::None;
    LayerId layer_id = layer ? layer->id : LayerId::None;

    explicit operator bool() const { return object != nullptr; }
    const Object& operator*() const { return *object; }
    const Object* operator->() const { return object; }
};

/// A map, loaded or built in code. Copies are independent, and share unedited chunks. Any number of threads
/// may read one; an edit needs exclusive access. Pointers to layers are valid until a layer is added or
/// removed.
class TERRAZZO_API Map {
public:
    Layout layout;
    std::vector<Layer> layers; ///< Bottom first.
    std::string path;          ///< Of the file it came from, if any.
    std::string class_name;
    Properties properties;
    std::optional<Color> background;
    Vec2 parallax_origin;
    std::shared_ptr<const Project> project; ///< The source of class defaults; may be null.
    Storage storage;
    int next_layer_id = 1;
    int next_object_id = 1;
    SourceDetails source_details;
    GeneratedIds generated_ids;

    Map() = default;
    explicit Map(const Layout& grid_layout) : layout(grid_layout) {}
    Map(const Map&);
    Map(Map&&) noexcept;
    Map& operator=(const Map&);
    Map& operator=(Map&&) noexcept;
    ~Map();

    /// The cell that shows a tile. Adds the tile to the palette, and its tileset to the map, if they are new.
    Cell cell(const TileRef& tile, Flips flips = Flips::None);
    /// The tile that a cell shows, in constant time. The reference stays valid when the palette grows.
    const TileRef& tile(Cell cell) const {
        assert(cell.index() < palette_.size() && "this cell belongs to another map");
        return palette_[cell.index()];
    }
    /// Every tile passed to `cell`, by `Cell::index`. Entry 0 is the null tile.
    const std::deque<TileRef>& palette() const { return palette_; }
    /// Changes when an entry of the palette does, but not when the palette merely grows.
    const Revision& palette_revision() const { return palette_counter_.current(); }

    std::span<const std::shared_ptr<const Tileset>> tilesets() const { return tilesets_; }
    /// Returns null if no tileset has that name.
    std::shared_ptr<const Tileset> find_tileset(std::string_view name) const;
    /// Does nothing if the map has it already. Returns its index in `tilesets`.
    std::size_t add_tileset(const std::shared_ptr<const Tileset>& tileset);
    /// Cells and objects keep their tile ids. `replacement` must not be in the map yet.
    void replace_tileset(const Tileset& old, const std::shared_ptr<const Tileset>& replacement);
    /// Also clears its cells, and removes its tile objects.
    void remove_tileset(const Tileset& tileset);

    /// Appends `layer` to the map or to `group`. Ids of layers and objects in it that are unset or already in
    /// use are replaced, along with its references to those objects. A tile layer without a size gets the
    /// map's.
    Layer& add_layer(Layer layer, GroupLayer* group = nullptr);
    /// Removes one of this map's layers, at any depth, and returns it.
    Layer remove_layer(const Layer& layer);
    /// Gives a new id to each layer and object whose id is unset or occurs earlier in drawing order, and
    /// lists it in `generated_ids`. Needed only after changing `layers` or an id directly; a `Level` does it
    /// automatically.
    void ensure_unique_ids();

    /// The first layer, in drawing order and at any depth, with that name; failing that, the one at that
    /// path, such as "Town/Roofs". Null if there is none.
    const Layer* find_layer(std::string_view name_or_path) const;
    Layer* find_layer(std::string_view name_or_path);
    const Layer* find_layer(LayerId id) const;
    Layer* find_layer(LayerId id);
    std::vector<const Layer*> layers_of_class(std::string_view name) const;

    /// Appends `object` to one of this map's layers, with a new id.
    const Object& add_object(ObjectLayer& layer, Object object);
    /// Calls `change(Object&)`. False if there is no such object.
    template <class Change>
    bool edit_object(ObjectId id, Change&& change) {
        const auto [layer, slot] = locate_object(id);
        if (layer)
            layer->edit(slot, change);
        return layer != nullptr;
    }
    bool remove_object(ObjectId id);

    /// Takes constant time for each layer, whatever the number of objects.
    FoundObject find_object(ObjectId id) const;
    /// By name, or failing that by the path of its layer and its name, such as "Town/People/Mayor". Takes
    /// linear time.
    FoundObject find_object(std::string_view name_or_path) const;
    /// By effective class: see `class_of`. Takes linear time.
    std::vector<FoundObject> objects_of_class(std::string_view name) const;

private:
    struct ObjectLocation {
        ObjectLayer* layer = nullptr;
        ObjectSlot slot{};
    };

    ObjectLocation locate_object(ObjectId id);
    void reindex_tiles();

    std::vector<std::shared_ptr<const Tileset>> tilesets_;
    std::deque<TileRef> palette_{1};
    HashIndex tileset_index_;
    HashIndex palette_index_;
    RevisionCounter palette_counter_;
};

} // namespace tz
