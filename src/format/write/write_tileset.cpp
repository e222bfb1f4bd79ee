#include "base/text.hpp"
#include "format/interface/base64.hpp"
#include "format/interface/image_header.hpp"
#include "format/write/writer.hpp"

namespace tz::format {
namespace {

bool has_no_data(const Tile& tile) {
    return tile.class_name.empty() && tile.probability == 1 && tile.properties.empty() && !tile.image &&
           tile.image_area.empty() && tile.animation.empty() && !tile.collision;
}

void write_tile(Writer& out, OutputNode& list, const Tile& tile) {
    out.count_bytes(sizeof R"({"id":0})");
    if (out.failed())
        return;
    OutputNode& node = list.add_record("tile");
    node.add_integer("id", tile.id);
    if (!tile.image_area.empty()) {
        node.add_integer("x", tile.image_area.x);
        node.add_integer("y", tile.image_area.y);
        node.add_integer("width", tile.image_area.width);
        node.add_integer("height", tile.image_area.height);
    }
    out.write_string_if_set(node, out.get_class_key(), tile.class_name);
    if (tile.probability != 1)
        out.write_double(node, "probability", tile.probability);
    write_properties_of(out, node, tile);
    write_image(out, node, tile.image);
    if (tile.collision && tile.collision->objects())
        node.add(write_object_layer(out, *tile.collision, nullptr));
    if (tile.animation.empty())
        return;
    OutputNode& frames = out.add_list(node, "animation");
    for (const Frame& frame : tile.animation) {
        OutputNode& item = frames.add_record("frame");
        item.add_integer("tileid", frame.tile);
        item.add_integer("duration", frame.duration.count());
    }
}

void write_tiles(Writer& out, OutputNode& node, const Tileset& tileset) {
    OutputNode list{"tiles", OutputNode::Kind::Array};
    for (const auto& [id, data] : list_tiles(out, tileset)) {
        if (data)
            write_tile(out, list, *data);
        else
            write_tile(out, list, {.id = id});
    }
    if (!list.children.empty())
        node.add(std::move(list));
}

/// Returns `path` without the extension that loading added to it, if it added one.
std::string_view get_path_in_source(const Writer& out, const std::string& path) {
    const SourceData* source = out.source_data();
    const bool was_extended = source && source->added_extensions.contains(path);
    return std::string_view(path).substr(
        0, path.size() - (was_extended ? source->added_extensions.at(path).size() : 0));
}

void write_icon(OutputNode& node, std::optional<TileId> tile) {
    node.add_integer("tile", tile ? std::int64_t{*tile} : -1);
}

void write_wang_tile(const Writer& out, OutputNode& node, const WangTile& tile) {
    node.add_integer("tileid", tile.tile);
    OutputNode numbers{"wangid", out.is_xml() ? OutputNode::Kind::Text : OutputNode::Kind::Array};
    for (const std::uint8_t color : tile.colors) {
        if (out.is_xml())
            numbers.text.append(numbers.text.empty() ? "" : ",").append(std::to_string(color));
        else
            numbers.add_integer({}, color);
    }
    node.add(std::move(numbers));
}

void write_wang_set(Writer& out, OutputNode& node, const WangSet& set) {
    out.write_string(node, "name", set.name);
    out.write_string_if_set(node, "class", set.class_name);
    node.add_text("type", get_keyword(set.type));
    write_icon(node, set.tile);
    OutputNode& colors = node.add_array("colors");
    for (const WangColor& color : set.colors) {
        OutputNode& item = colors.add_record("wangcolor");
        out.write_string(item, "name", color.name);
        out.write_string_if_set(item, "class", color.class_name);
        item.add_text("color", format_color(color.color));
        write_icon(item, color.tile);
        out.write_double(item, "probability", color.probability);
        write_properties_of(out, item, color);
    }
    OutputNode& tiles = node.add_array("wangtiles");
    for (const WangTile& tile : set.tiles)
        write_wang_tile(out, tiles.add_record("wangtile"), tile);
    write_properties_of(out, node, set);
}

void write_tileset_geometry(const Writer& out, OutputNode& node, const Tileset& tileset) {
    if (tileset.tile_offset != Point{}) {
        OutputNode& offset = node.add_record("tileoffset");
        offset.add_integer("x", tileset.tile_offset.x);
        offset.add_integer("y", tileset.tile_offset.y);
    }
    const Size grid_size = tileset.grid_size.empty() ? tileset.tile_size : tileset.grid_size;
    if (tileset.grid_orientation != Orientation::Orthogonal || grid_size != tileset.tile_size) {
        OutputNode& grid = node.add_record("grid");
        grid.add_text("orientation", get_keyword(tileset.grid_orientation));
        grid.add_integer("width", grid_size.width);
        grid.add_integer("height", grid_size.height);
    }
    if (const Transformations& allowed = tileset.transformations; allowed != Transformations{}) {
        OutputNode& transformations_node = node.add_record("transformations");
        out.write_bool(transformations_node, "hflip", allowed.flip_horizontally);
        out.write_bool(transformations_node, "vflip", allowed.flip_vertically);
        out.write_bool(transformations_node, "rotate", allowed.rotate);
        out.write_bool(transformations_node, "preferuntransformed", allowed.prefer_untransformed);
    }
}

} // namespace

std::vector<ListedTile> list_tiles(const Writer& out, const Tileset& tileset) {
    // As in Tiled, an atlas whose display order is not 0, 1, 2 and so on lists every tile, and each
    // undeclared tile n comes at position n.
    constexpr std::int64_t max_explicit_tile_count = 1 << 20;
    const std::int64_t atlas_tile_count = tileset.atlas_size().area();
    const bool in_order =
        std::ranges::is_sorted(tileset.tiles, {}, &Tile::id) && tileset.next_id() == tileset.tile_count();
    const std::int64_t explicit_tile_count =
        in_order || atlas_tile_count > max_explicit_tile_count ? 0 : atlas_tile_count;
    std::vector<ListedTile> tiles;
    const Tile* next = tileset.tiles.begin();
    for (TileId position = 0; position < explicit_tile_count || next != tileset.tiles.end(); ++position) {
        if (position < explicit_tile_count && !tileset.tiles.find(position))
            tiles.push_back({position});
        else if (const Tile& tile = *next++; !in_order || (tileset.image && tile.id >= atlas_tile_count) ||
                                             !has_no_data(tile) || out.has_extras())
            tiles.push_back({tile.id, &tile});
    }
    return tiles;
}

std::int64_t count_tiles(const Tileset& tileset) {
    return std::max<std::int64_t>(static_cast<std::int64_t>(tileset.tile_count()),
                                  count_missing_atlas_tiles(tileset));
}

int count_columns(const Tileset& tileset) {
    return tileset.image.size.empty() ? tileset.declared_columns : tileset.atlas_size().width;
}

void write_image(Writer& out, OutputNode& owner, const ImageRef& image) {
    if (!image)
        return;
    if (image.path.empty() && !out.is_xml())
        return out.fail(ErrorCode::Unsupported,
                        "JSON cannot hold an embedded image; save as XML, or give the image a file");
    OutputNode& node = out.is_xml() ? owner.add_record("image") : owner;
    if (image.path.empty())
        node.add_text("format", detect_image_format(*image.embedded).empty()
                                    ? "tga"
                                    : detect_image_format(*image.embedded));
    else
        out.write_path(node, out.select_by_syntax("source", "image"), get_path_in_source(out, image.path));
    if (image.color_key)
        node.add_text(out.select_by_syntax("trans", "transparentcolor"),
                      format_color(*image.color_key, Alpha::Never).substr(out.is_xml() ? 1 : 0));
    if (const Size size = image.size.empty() ? image.declared_size : image.size; !size.empty()) {
        node.add_integer(out.select_by_syntax("width", "imagewidth"), size.width);
        node.add_integer(out.select_by_syntax("height", "imageheight"), size.height);
    }
    if (image.path.empty()) {
        OutputNode& data = node.add_record("data");
        data.add_text("encoding", "base64");
        data.text = encode_base64(*image.embedded);
    }
}

void write_editor_settings(Writer& out, OutputNode& owner, const ExportSettings& last_export,
                           Size chunk_size) {
    OutputNode settings{"editorsettings"};
    if (chunk_size != Size{16, 16}) {
        OutputNode& node = settings.add_record("chunksize");
        node.add_integer("width", chunk_size.width);
        node.add_integer("height", chunk_size.height);
    }
    if (last_export != ExportSettings{}) {
        OutputNode& node = settings.add_record("export");
        if (!last_export.target.empty())
            out.write_path(node, "target", last_export.target);
        out.write_string_if_set(node, "format", last_export.format);
    }
    if (!settings.children.empty())
        owner.add(std::move(settings));
}

void write_tileset(Writer& out, OutputNode& node, const Tileset& tileset) {
    out.location = "tileset " + quote_text(tileset.name);
    if (tileset.placeholder)
        out.fail(ErrorCode::InvalidArgument,
                 "the tileset is a placeholder for a file that could not be loaded");
    out.write_string(node, "name", tileset.name);
    out.write_string_if_set(node, "class", tileset.class_name);
    node.add_integer("tilewidth", tileset.tile_size.width);
    node.add_integer("tileheight", tileset.tile_size.height);
    if (out.should_write(tileset.spacing != 0))
        node.add_integer("spacing", tileset.spacing);
    if (out.should_write(tileset.margin != 0))
        node.add_integer("margin", tileset.margin);
    node.add_integer("tilecount", count_tiles(tileset));
    node.add_integer("columns", count_columns(tileset));
    if (tileset.background)
        node.add_text("backgroundcolor", format_color(*tileset.background));
    if (tileset.object_alignment != Alignment::Unspecified)
        node.add_text("objectalignment", get_keyword(tileset.object_alignment));
    if (tileset.render_size != RenderSize::Tile)
        node.add_text("tilerendersize", get_keyword(tileset.render_size));
    if (tileset.fill_mode != FillMode::Stretch)
        node.add_text("fillmode", get_keyword(tileset.fill_mode));
    // An embedded copy of a tileset file does not inherit the file's export settings.
    if (tileset.path.empty() || node.children.front().name != "firstgid")
        write_editor_settings(out, node, tileset.last_export);
    write_tileset_geometry(out, node, tileset);
    write_properties_of(out, node, tileset);
    write_image(out, node, tileset.image);
    write_tiles(out, node, tileset);
    if (!tileset.wang_sets.empty()) {
        OutputNode& sets = out.add_list(node, "wangsets");
        for (const WangSet& set : tileset.wang_sets)
            write_wang_set(out, sets.add_record("wangset"), set);
    }
    out.location.clear();
}

} // namespace tz::format
