#pragma once

/// Converts parse tree nodes to the model. Each function handles both syntaxes.

#include "format/interface/reader.hpp"
#include "format/tile_data/gid_table.hpp"
#include "model/interface/formatters.hpp"

namespace tz::format {

FileKind detect_file_kind(const ParsedFile& document);

/// Completes `in.source_data` after the file has been read. `layers` are those of a map, and otherwise empty.
SourceDetails capture_source_details(Reader& in, FileKind kind, std::span<const Layer> layers);

Map read_map(Reader& in, Node root);
/// A tileset file's root, or a tileset that a map or a template embeds.
Tileset read_tileset(Reader& in, Node node);
Template read_template(Reader& in, Node root);
World read_world(Reader& in, Node root);
Project read_project(Reader& in, Node root);

/// A map's or a template's entry for a tileset: embedded, or a reference to a file.
GidRange read_tileset_entry(Reader& in, Node node);
std::shared_ptr<const Template> read_template_reference(Reader& in, Node field);
/// The image of a tileset, a tile or an image layer.
ImageRef read_image(Reader& in, Node owner);
ExportSettings read_export_settings(Reader& in, Node owner);

/// A tile that a tileset declares.
struct TileNode {
    TileId id = 0;
    Node node;
};
/// Reads terrain sets in every historical format. The oldest stores part of its data on the tiles.
std::vector<WangSet> read_wang_sets(Reader& in, Node tileset, std::span<const TileNode> tiles);

/// Reads every field of a layer except its content.
Layer read_layer_fields(Reader& in, Node node);
/// Finds the layers or objects whose id occurs earlier in the file.
class DuplicateIdFinder {
public:
    void add(int id, Node node) {
        // Most files list their ids in ascending order, which needs no table.
        is_ascending_ = is_ascending_ && (ids_.empty() || ids_.back().first < id);
        ids_.emplace_back(id, node);
    }
    /// Returns them in file order.
    std::vector<Node> list_duplicates() const;

private:
    std::vector<std::pair<int, Node>> ids_;
    bool is_ascending_ = true;
};

/// The context for reading the objects of a map. Collision shapes have none.
struct ObjectScope {
    GidTable& gids;
    Map& map;
    DuplicateIdFinder object_ids;
};
ObjectLayer read_object_layer(Reader& in, Node node, ObjectScope* scope);

Properties read_properties(Reader& in, Node owner);
/// Reads the properties of `owner`, and passes them to the observer.
Properties read_properties(Reader& in, Node owner, std::string_view class_name, ClassUse use);
/// JSON before Tiled 1.2: an object of values beside an object of their types.
Properties read_keyed_properties(Reader& in, Node values, Node types);
/// A node with a `type`, perhaps a custom type, and a value.
Value read_value(Reader& in, Node node);
/// Reads the class of a tile or object from `class` (Tiled 1.9) or `type`.
std::string_view read_class_name(Reader& in, Node node);

} // namespace tz::format
