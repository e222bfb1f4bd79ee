#pragma once

/// Converts the model to output nodes. Each function handles both syntaxes.

#include "base/paths.hpp"
#include "format/interface/keywords.hpp"
#include "format/interface/source_data.hpp"
#include "model/interface/formatters.hpp"

#include <terrazzo/format/save.hpp>
#include <terrazzo/model/property_view.hpp>

#include <forward_list>
#include <unordered_map>

namespace tz::format {

/// Returns `options.syntax`, or else the syntax for the extension of `path`.
Syntax select_syntax(const SaveOptions& options, const std::filesystem::path& path);

struct Destination {
    std::filesystem::path path;
    /// Set if `path` is a symbolic link: the canonical path of its target, to which written paths are
    /// relative.
    std::filesystem::path link_target;
};

/// Examines the disk to find out whether `path` is a symbolic link.
Destination resolve_destination(const std::filesystem::path& path);

/// The state of writing one file. Only the first error is kept.
class Writer {
public:
    Writer(const Destination& destination, const SaveOptions& options, const SourceDetails& source_details,
           const Project* map_project = nullptr);

    Syntax syntax() const { return syntax_; }
    bool is_xml() const { return syntax_ == Syntax::Xml; }
    const SaveOptions& options() const { return options_; }
    Limits limits() const { return options_.limits.value_or(Limits{}); }
    const Project* project() const { return project_; }
    /// What was preserved from the loaded file, in either syntax; may be null.
    const SourceData* source_data() const { return source_data_; }
    /// Returns true if comments or unknown fields will be restored.
    bool has_extras() const { return is_source_syntax() && !source_data_->extras.empty(); }
    /// Returns the path relative to the written file.
    std::string relativize(std::string_view target) const;
    /// Whichever of the two this syntax uses.
    std::string_view select_by_syntax(std::string_view in_xml, std::string_view in_json) const {
        return is_xml() ? in_xml : in_json;
    }
    /// Returns true if the field `differs` from its default, or the syntax is JSON, which also writes
    /// defaults.
    bool should_write(bool differs) const { return differs || !is_xml(); }
    /// The key of a tile's or an object's class.
    std::string_view get_class_key() const;

    /// The location for errors: the current layer or tileset, and the current object.
    std::string location;
    const Object* object = nullptr;

    void fail(ErrorCode code, std::string message);
    const std::optional<Diagnostic>& error() const { return error_; }
    bool failed() const { return error_.has_value(); }

    /// Adds `bytes` to the file's minimum size, and fails if that exceeds `Limits::file_bytes`. Bounds the
    /// memory that a small model can expand to, as when every template instance gets a copy of its
    /// properties.
    void count_bytes(std::uint64_t bytes);
    /// Fails unless the syntax can represent `text`.
    void check_text(std::string_view text);
    void write_string(OutputNode& parent, std::string_view name, std::string_view value);
    void write_string_if_set(OutputNode& parent, std::string_view name, std::string_view value);
    void write_double(OutputNode& parent, std::string_view name, double value);
    void write_bool(OutputNode& parent, std::string_view name, bool value) const;
    void write_path(OutputNode& parent, std::string_view name, std::string_view target);
    void write_versions(OutputNode& root) const;
    /// Returns a validated copy of `name` that lives as long as the writer, for use as a node's name.
    std::string_view intern_name(std::string_view name);
    /// Adds an array of records. In XML it has an enclosing element.
    OutputNode& add_list(OutputNode& parent, std::string_view name) const;

    Result<std::string> finish(OutputNode root, Whitespace whitespace, int wrap = 0);

private:
    std::string serialize(const OutputNode& root, Whitespace whitespace, int wrap) const;
    bool is_source_syntax() const { return source_data_ && source_data_->syntax == syntax_; }
    bool has_source_version() const {
        return syntax_ != Syntax::Lua && source_data_ && !source_data_->version.empty();
    }
    std::string_view get_format_version() const;
    void fail_too_large();

    std::string file_;
    SaveOptions options_;
    const Project* project_;
    const SourceData* source_data_;
    Syntax syntax_;
    bool is_link_;
    PathRelativizer relativize_;
    std::forward_list<std::string> interned_names_;
    std::uint64_t min_size_ = 0;
    std::optional<Diagnostic> error_;
};

/// Returns the tile count implied by the declared size of a missing atlas image, or 0 if the image exists.
/// Build servers often have no images, and their output must still count these tiles.
TileId count_missing_atlas_tiles(const Tileset& tileset);

/// Assigns first gids to the tilesets of one file.
class GidNumbering {
public:
    struct TilesetRange {
        const Tileset* tileset;
        std::uint64_t span;
        std::uint32_t first = 0;
    };

    /// Reserves a gid for tile `id`, which need not exist, and adds `tileset` if it is new.
    void reserve(const Tileset& tileset, std::optional<TileId> id = {});
    /// Call after the last `reserve`.
    void assign_first_gids(Writer& out);
    const std::vector<TilesetRange>& ranges() const { return tilesets_; }
    /// Writes each tileset's entry into `list`.
    void write_tilesets(Writer& out, OutputNode& list, bool embed) const;
    bool contains(const Tileset& tileset) const { return index_.contains(&tileset); }
    std::uint32_t gid(const TileRef& tile, Flips flips) const;

private:
    std::vector<TilesetRange> tilesets_;
    std::unordered_map<const Tileset*, std::size_t> index_;
};

/// Numbers every tile that saving `map` writes.
GidNumbering number_gids(Writer& out, const Map& map);
/// Returns true if `tileset` is written inside the file that uses it. `embed` requests that for external
/// tilesets.
bool should_embed(const Tileset& tileset, bool embed);

struct ListedTile {
    TileId id = 0;
    const Tile* data = nullptr; ///< Null for a tile that is listed only to record the display order.
};

/// Returns the tiles that a file lists, in order.
std::vector<ListedTile> list_tiles(const Writer& out, const Tileset& tileset);
std::int64_t count_tiles(const Tileset& tileset);
int count_columns(const Tileset& tileset);

/// Returns the map's own properties, or its effective ones if `resolve_types_and_properties` is set.
Properties get_map_properties(const Writer& out, const Map& map);
OutputNode write_map(Writer& out, const Map& map);
OutputNode write_template(Writer& out, const Template& source);
OutputNode write_world(Writer& out, const World& world);
OutputNode write_lua(Writer& out, const Map& map);
OutputNode write_lua(Writer& out, const Tileset& tileset);
OutputNode write_types(Writer& out, const Project& project);
/// `document` is an array whose only item is the root. It must be in the syntax of `source`.
void restore_extras(OutputNode& document, const SourceData& source);
/// Writes the fields that embedded and external tilesets have in common.
void write_tileset(Writer& out, OutputNode& node, const Tileset& tileset);
/// Writes the fields of hexagonal, staggered and oblique grids.
void write_grid_parameters(OutputNode& root, const Layout& layout);
/// Writes the fields of `text` that differ from their defaults, except its content.
void write_text_style(Writer& out, OutputNode& node, const Text& text,
                      const std::function<void(Color)>& write_color);
void write_image(Writer& out, OutputNode& owner, const ImageRef& image);
void write_editor_settings(Writer& out, OutputNode& owner, const ExportSettings& last_export,
                           Size chunk_size = {16, 16});

/// A layer without its content and properties. `size` is that of a tile layer.
OutputNode write_layer_fields(Writer& out, const Layer& layer, std::optional<Size> size = {});
/// `gids` is null for collision shapes. `layer` must outlive `Writer::finish`.
OutputNode write_object_layer(Writer& out, const Layer& layer, std::shared_ptr<const GidNumbering> gids);
/// Reserves a gid for the object's tile, if the gid will be written.
void reserve_gid(const Writer& out, const Object& object, GidNumbering& gids);

/// Selects the key of a custom type: `propertytype` in maps, `propertyType` in projects.
enum class TypeKey { InMaps, InProjects };
void write_properties(Writer& out, OutputNode& owner, const Properties& properties);
/// `value` must be neither a class value nor a list.
void write_scalar_value(Writer& out, OutputNode& parent, std::string_view name, const Value& value);
OutputNode write_property(Writer& out, const Property& property, TypeKey key);

/// Writes the owner's own properties, or its effective ones if `resolve_types_and_properties` is set.
template <class Owner>
void write_properties_of(Writer& out, OutputNode& node, const Owner& owner) {
    if (out.options().resolve_types_and_properties && !out.failed())
        write_properties(out, node, properties_of(owner, out.project()).resolved());
    else
        write_properties(out, node, owner.properties);
}

} // namespace tz::format
