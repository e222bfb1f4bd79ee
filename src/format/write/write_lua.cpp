/// Tiled's Lua export, whose fields and their order differ from those of XML and JSON.
#include "format/write/cell_encoder.hpp"

#include "base/text.hpp"

namespace tz::format {
namespace {

/// Tiled writes six significant digits, except in properties.
std::string format_lua_number(double value) {
    if (std::isfinite(value))
        return std::format("{:g}", value + 0.0);
    return std::isnan(value) ? "0/0" : value < 0 ? "-math.huge" : "math.huge";
}

class LuaWriter {
public:
    explicit LuaWriter(Writer& out) : out_(out) {}

    void write_map(OutputNode& root, const Map& map) {
        const Layout& layout = map.layout;
        out_.write_string(root, "class", map.class_name);
        root.add_text("orientation", get_keyword(layout.orientation));
        root.add_text("renderorder", get_keyword(layout.render_order));
        add_size(root, "width", "height", layout.size);
        add_size(root, "tilewidth", "tileheight", layout.tile_size);
        root.add_integer("nextlayerid", get_counter(map.next_layer_id, &SourceData::layer_counter));
        root.add_integer("nextobjectid", get_counter(map.next_object_id, &SourceData::object_counter));
        write_grid_parameters(root, layout);
        if (map.parallax_origin != Vec2{})
            add_vector(root.add_record("parallaxorigin"), "x", "y", map.parallax_origin);
        if (map.background)
            add_color(root, "backgroundcolor", *map.background);
        add_properties(root, "properties", get_map_properties(out_, map));
        gids_ = number_gids(out_, map);
        OutputNode& tilesets = root.add_array("tilesets");
        for (const auto& [tileset, span, first] : gids_.ranges())
            write_tileset_entry(tilesets.add_record({}), *tileset, first);
        CellEncoder encoder(out_, map, gids_);
        write_layers(root, map.layers, encoder);
    }

    /// Writes every field after the name.
    void write_tileset(OutputNode& node, const Tileset& tileset) {
        out_.location = "tileset " + quote_text(tileset.name);
        if (tileset.placeholder)
            out_.fail(ErrorCode::InvalidArgument,
                      "the tileset is a placeholder for a file that could not be loaded");
        out_.write_string(node, "class", tileset.class_name);
        add_size(node, "tilewidth", "tileheight", tileset.tile_size);
        node.add_integer("spacing", tileset.spacing);
        node.add_integer("margin", tileset.margin);
        node.add_integer("columns", count_columns(tileset));
        if (tileset.image) {
            add_image_path(node, tileset.image);
            add_size(node, "imagewidth", "imageheight",
                     tileset.image.size.empty() ? tileset.image.declared_size : tileset.image.size);
        }
        add_color_key(node, tileset.image);
        if (tileset.background)
            add_color(node, "backgroundcolor", *tileset.background);
        node.add_text("objectalignment", get_keyword(tileset.object_alignment));
        node.add_text("tilerendersize", get_keyword(tileset.render_size));
        node.add_text("fillmode", get_keyword(tileset.fill_mode));
        add_vector(node.add_record("tileoffset"), "x", "y", to_vec2(tileset.tile_offset));
        OutputNode& grid = node.add_record("grid");
        grid.add_text("orientation", get_keyword(tileset.grid_orientation));
        add_size(grid, "width", "height", tileset.grid_size.empty() ? tileset.tile_size : tileset.grid_size);
        add_properties_of(node, tileset);
        OutputNode& wang_sets = node.add_array("wangsets");
        for (const WangSet& set : tileset.wang_sets)
            write_wang_set(wang_sets.add_record({}), set);
        node.add_integer("tilecount", count_tiles(tileset));
        OutputNode& tiles = node.add_array("tiles");
        for (const auto& [id, data] : list_tiles(out_, tileset))
            if (data)
                write_tile(tiles.add_record({}), *data);
    }

private:
    /// Tiled exports a stale counter as it is.
    int get_counter(int current, IdCounter SourceData::* counter) const {
        const SourceData* source = out_.source_data();
        return source && (source->*counter).raised == current ? (source->*counter).in_file : current;
    }

    /// Tiled takes the size of an infinite JSON layer from its declared bounds.
    Size get_layer_size(const Layer& layer) const {
        const SourceData* source = out_.source_data();
        return source && source->block_bounds.contains(layer.id) ? source->block_bounds.at(layer.id).size()
                                                                 : layer.tiles()->size;
    }

    static void add_size(OutputNode& node, std::string_view width, std::string_view height, Size size) {
        node.add_integer(width, size.width);
        node.add_integer(height, size.height);
    }
    static void add_number(OutputNode& node, std::string_view name, double value) {
        node.add_literal(name, format_lua_number(value));
    }
    static void add_vector(OutputNode& node, std::string_view x, std::string_view y, Vec2 vector) {
        add_number(node, x, vector.x);
        add_number(node, y, vector.y);
    }
    static void add_color_key(OutputNode& node, const ImageRef& image) {
        if (image.color_key)
            node.add_text("transparentcolor", format_color(*image.color_key, Alpha::Never));
    }

    /// Adds text that stays on one line. Its spaces are optional.
    void add_inline(OutputNode& node, std::string_view name, std::string text) const {
        if (out_.options().minimize)
            std::erase(text, ' ');
        node.add_literal(name, std::move(text));
    }

    void add_color(OutputNode& node, std::string_view name, Color color) const {
        add_inline(node, name,
                   std::format("{{ {}, {}, {}{} }}", color.r, color.g, color.b,
                               color.a == 255 ? "" : std::format(", {}", color.a)));
    }

    void add_image_path(OutputNode& node, const ImageRef& image) {
        if (image && image.path.empty())
            out_.fail(ErrorCode::Unsupported, "Lua cannot hold an embedded image; give the image a file");
        out_.write_path(node, "image", image.path);
    }

    void add_value(OutputNode& node, std::string_view name, const Value& value) {
        out_.count_bytes(sizeof "0,");
        if (const auto* number = value.get_if<double>()) {
            node.add_literal(name, std::isfinite(*number) ? format_double(*number, NumberStyle::XmlProperty)
                                                          : format_lua_number(*number));
        } else if (const auto* id = value.get_if<ObjectId>()) {
            add_inline(node, name, std::format("{{ id = {} }}", *id));
        } else if (const auto* members = value.get_if<Properties>()) {
            add_properties(node, name, *members);
        } else if (const auto* items = value.get_if<ValueList>()) {
            OutputNode& list = node.add_array(name);
            for (const Value& item : *items)
                add_value(list, {}, item);
        } else {
            write_scalar_value(out_, node, name, value);
        }
    }

    void add_properties(OutputNode& owner, std::string_view name, const Properties& properties) {
        OutputNode& table = owner.add_record(name);
        for (const Property& property : properties)
            if (!out_.failed())
                add_value(table, out_.intern_name('[' + quote_lua_string(property.name) + ']'),
                          property.value);
    }

    template <class Owner>
    void add_properties_of(OutputNode& node, const Owner& owner) {
        add_properties(node, "properties",
                       out_.options().resolve_types_and_properties
                           ? properties_of(owner, out_.project()).resolved()
                           : owner.properties);
    }

    void write_tileset_entry(OutputNode& node, const Tileset& tileset, std::uint32_t first_gid) {
        out_.write_string(node, "name", tileset.name);
        node.add_integer("firstgid", first_gid);
        if (should_embed(tileset, out_.options().embed_tilesets))
            return write_tileset(node, tileset);
        out_.write_path(node, "filename", tileset.path);
        if (!tileset.last_export.target.empty())
            out_.write_path(node, "exportfilename", tileset.last_export.target);
    }

    void write_wang_set(OutputNode& node, const WangSet& set) {
        const auto add_icon = [](OutputNode& owner, std::optional<TileId> tile) {
            owner.add_integer("tile", tile ? std::int64_t{*tile} : -1);
        };
        out_.write_string(node, "name", set.name);
        out_.write_string(node, "class", set.class_name);
        add_icon(node, set.tile);
        node.add_text("wangsettype", get_keyword(set.type));
        add_properties_of(node, set);
        OutputNode& colors = node.add_array("colors");
        for (const WangColor& color : set.colors) {
            OutputNode& item = colors.add_record({});
            add_color(item, "color", color.color);
            out_.write_string(item, "name", color.name);
            out_.write_string(item, "class", color.class_name);
            add_number(item, "probability", color.probability);
            add_icon(item, color.tile);
            add_properties_of(item, color);
        }
        OutputNode& tiles = node.add_array("wangtiles");
        for (const WangTile& tile : set.tiles) {
            OutputNode& item = tiles.add_record({});
            add_inline(item, "wangid", std::format("{{ {:n} }}", tile.colors));
            item.add_integer("tileid", tile.tile);
        }
    }

    void write_tile(OutputNode& node, const Tile& tile) {
        node.add_integer("id", tile.id);
        out_.write_string_if_set(node, out_.get_class_key(), tile.class_name);
        add_properties_of(node, tile);
        if (node.children.back().children.empty())
            node.children.pop_back();
        if (tile.image) {
            add_image_path(node, tile.image);
            if (!tile.image_area.empty())
                add_vector(node, "x", "y", to_vec2(tile.image_area.position()));
            if (const Size size = tile.image_area.empty() ? tile.image.size : tile.image_area.size();
                !size.empty())
                add_size(node, "width", "height", size);
        }
        if (tile.probability != 1)
            add_number(node, "probability", tile.probability);
        if (tile.collision && tile.collision->objects())
            write_object_layer(node.add_record("objectGroup"), *tile.collision);
        if (tile.animation.empty())
            return;
        OutputNode& frames = node.add_array("animation");
        for (const Frame& frame : tile.animation) {
            OutputNode& item = frames.add_record({});
            item.add_integer("tileid", frame.tile);
            item.add_integer("duration", frame.duration.count());
        }
    }

    void write_layers(OutputNode& parent, const std::vector<Layer>& layers, CellEncoder& encoder) {
        OutputNode& list = parent.add_array("layers");
        for (const Layer& layer : layers) {
            out_.location = "layer " + quote_text(layer.name);
            OutputNode& node = list.add_record({});
            if (layer.objects()) {
                write_object_layer(node, layer);
                continue;
            }
            node.add_text("type", json_layer_types[layer.content.index()]);
            if (layer.tiles()) {
                write_tile_layer(node, layer, encoder);
            } else if (layer.image()) {
                write_image_layer(node, layer);
            } else {
                write_common_fields(node, layer);
                add_properties_of(node, layer);
                write_layers(node, layer.group()->layers, encoder);
            }
        }
    }

    void write_common_fields(OutputNode& node, const Layer& layer) {
        const LayerStyle& style = layer.style;
        if (layer.id != LayerId::None)
            node.add_integer("id", std::to_underlying(layer.id));
        out_.write_string(node, "name", layer.name);
        out_.write_string(node, "class", layer.class_name);
        out_.write_bool(node, "visible", style.visible);
        add_number(node, "opacity", style.opacity);
        add_vector(node, "offsetx", "offsety", style.offset);
        add_vector(node, "parallaxx", "parallaxy", style.parallax);
        if (style.tint != white)
            add_color(node, "tintcolor", style.tint);
        if (style.blend != BlendMode::Normal)
            node.add_text("mode", get_keyword(style.blend));
    }

    void write_image_layer(OutputNode& node, const Layer& layer) {
        add_image_path(node, layer.image()->image);
        add_color_key(node, layer.image()->image);
        write_common_fields(node, layer);
        out_.write_bool(node, "repeatx", layer.image()->repeat_x);
        out_.write_bool(node, "repeaty", layer.image()->repeat_y);
        add_properties_of(node, layer);
    }

    void write_tile_layer(OutputNode& node, const Layer& layer, CellEncoder& encoder) {
        const bool is_base64 = encoder.encoding() >= Encoding::Base64;
        const auto add_data = [&](OutputNode& owner, const IntRect& area) {
            if (is_base64)
                owner.add_text("data", encoder.encode_gids(layer, area));
            else
                owner.add({.name = "data",
                           .kind = OutputNode::Kind::Cells,
                           .row_length = area.width,
                           .gids = encoder.collect_gids(layer, area)});
        };
        add_vector(node, "x", "y", to_vec2(layer.position));
        add_size(node, "width", "height", get_layer_size(layer));
        write_common_fields(node, layer);
        add_properties_of(node, layer);
        node.add_text("encoding", is_base64 ? "base64" : "lua");
        if (encoder.encoding() > Encoding::Base64)
            node.add_text("compression", get_keyword(encoder.encoding()));
        if (!encoder.needs_chunks(layer))
            return add_data(node, CellEncoder::get_declared_area(layer));
        OutputNode& chunks = node.add_array("chunks");
        for (const IntRect& area : encoder.list_chunks(layer)) {
            OutputNode& chunk = chunks.add_record({});
            // These four members share a line.
            add_inline(
                chunk, "x",
                std::format("{}, y = {}, width = {}, height = {}", area.x, area.y, area.width, area.height));
            add_data(chunk, area.moved(layer.position));
        }
    }

    void write_object_layer(OutputNode& node, const Layer& layer) {
        node.add_text("type", "objectgroup");
        node.add_text("draworder", get_keyword(layer.objects()->draw_order));
        write_common_fields(node, layer);
        add_properties_of(node, layer);
        OutputNode& objects = node.add_array("objects");
        for (const Object& object : *layer.objects()) {
            out_.object = &object;
            if (!out_.failed())
                write_object(objects.add_record({}), object);
        }
        out_.object = nullptr;
    }

    void write_object(OutputNode& node, const Object& object) {
        const Object* base = object.from_template ? &object.from_template->object : nullptr;
        const bool resolves = out_.options().resolve_types_and_properties;
        const bool inherits_class = base && object.class_name.empty() && out_.options().detach_templates;
        node.add_integer("id", std::to_underlying(object.id));
        out_.write_string(node, "name", object.name);
        out_.write_string(node, out_.get_class_key(),
                          resolves         ? class_of(object)
                          : inherits_class ? base->class_name
                                           : object.class_name);
        node.add_text("shape", get_keyword(object.shape));
        add_vector(node, "x", "y", object.position);
        add_vector(node, "width", "height", object.size);
        add_number(node, "rotation", object.rotation);
        add_number(node, "opacity", object.opacity);
        if (object.tile && !gids_.contains(*object.tile.tileset))
            out_.fail(ErrorCode::Unsupported, "a collision shape cannot be a tile");
        else if (object.tile)
            node.add_integer("gid", gids_.gid(object.tile, object.flips));
        out_.write_bool(node, "visible", object.visible);
        if (object.shape == Shape::Polygon || object.shape == Shape::Polyline) {
            OutputNode& points = node.add_array(get_keyword(object.shape));
            for (const Vec2 point : object.points)
                add_inline(points, {},
                           std::format("{{ x = {}, y = {} }}", format_lua_number(point.x),
                                       format_lua_number(point.y)));
        } else if (object.shape == Shape::Text && object.text) {
            out_.write_string(node, "text", object.text->content);
            write_text_style(out_, node, *object.text, [&](Color color) { add_color(node, "color", color); });
        }
        if (base && !resolves)
            add_properties(node, "properties",
                           PropertyView({&object.properties, &base->properties}, nullptr).resolved());
        else
            add_properties_of(node, object);
    }

    Writer& out_;
    GidNumbering gids_;
};

} // namespace

OutputNode write_lua(Writer& out, const Map& map) {
    OutputNode root;
    out.write_versions(root);
    LuaWriter(out).write_map(root, map);
    return root;
}

OutputNode write_lua(Writer& out, const Tileset& tileset) {
    OutputNode root;
    out.write_versions(root);
    out.write_string(root, "name", tileset.name);
    LuaWriter(out).write_tileset(root, tileset);
    return root;
}

} // namespace tz::format
