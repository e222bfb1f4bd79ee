#include "base/text.hpp"
#include "format/write/cell_encoder.hpp"

#include <terrazzo/grid/bounds.hpp>

namespace tz::format {
namespace {

class LayerWriter {
public:
    LayerWriter(Writer& out, const Map& map, std::shared_ptr<const GidNumbering> gids)
        : out_(out), map_(map), gids_(std::move(gids)), encoder_(out, map, *gids_),
          encoding_(encoder_.encoding()) {}

    void write_layers(OutputNode& parent, const std::vector<Layer>& layers) {
        OutputNode& list = parent.add_array("layers");
        for (const Layer& layer : layers) {
            out_.location = "layer " + quote_text(layer.name);
            list.add(layer.tiles()     ? write_tile_layer(layer)
                     : layer.objects() ? write_object_layer(out_, layer, gids_)
                                       : write_image_or_group_layer(layer));
        }
    }

private:
    OutputNode write_image_or_group_layer(const Layer& layer) {
        OutputNode node = write_layer_fields(out_, layer);
        if (const ImageLayer* image_layer = layer.image()) {
            if (image_layer->repeat_x)
                out_.write_bool(node, "repeatx", true);
            if (image_layer->repeat_y)
                out_.write_bool(node, "repeaty", true);
            if (!image_layer->image && !out_.is_xml())
                node.add_text("image", "");
            write_image(out_, node, image_layer->image);
        }
        write_properties_of(out_, node, layer);
        if (layer.group())
            write_layers(node, layer.group()->layers);
        return node;
    }

    /// Returns the bounds in the loaded file while they contain every tile, and otherwise the current bounds.
    IntRect get_declared_bounds(const Layer& layer) const {
        const IntRect bounds = compute_block_bounds(layer);
        const SourceData* source = out_.source_data();
        const IntRect loaded =
            source && source->block_bounds.contains(layer.id) ? source->block_bounds.at(layer.id) : bounds;
        return united(loaded, layer.tiles()->bounds()) == loaded ? loaded : bounds;
    }

    OutputNode write_tile_layer(const Layer& layer) {
        const IntRect area = CellEncoder::get_declared_area(layer);
        const bool writes_bounds = map_.layout.infinite && !out_.is_xml();
        const IntRect blocks = writes_bounds ? get_declared_bounds(layer) : area;

        OutputNode node = write_layer_fields(out_, layer, blocks.size());
        write_properties_of(out_, node, layer);
        if (writes_bounds) {
            node.add_integer("startx", blocks.empty() ? 0 : blocks.x - layer.position.x);
            node.add_integer("starty", blocks.empty() ? 0 : blocks.y - layer.position.y);
        }
        OutputNode& data_owner = out_.is_xml() ? node.add_record("data") : node;
        if (encoding_ >= Encoding::Base64 || (encoding_ == Encoding::Csv && out_.is_xml()))
            data_owner.add_text("encoding", encoding_ == Encoding::Csv ? "csv" : "base64");
        if (encoding_ >= Encoding::Base64 && out_.should_write(encoding_ != Encoding::Base64))
            data_owner.add_text("compression", encoding_ == Encoding::Base64 ? "" : get_keyword(encoding_));
        if (encoder_.needs_chunks(layer))
            write_chunks(data_owner.add_array("chunks"), layer);
        else
            write_cells(data_owner, layer, area);
        return node;
    }

    void write_chunks(OutputNode& list, const Layer& layer) {
        for (const IntRect& area : encoder_.list_chunks(layer)) {
            OutputNode& chunk = list.add_record("chunk");
            chunk.add_integer("x", area.x);
            chunk.add_integer("y", area.y);
            chunk.add_integer("width", area.width);
            chunk.add_integer("height", area.height);
            write_cells(chunk, layer, area.moved(layer.position));
        }
    }

    void write_cells(OutputNode& data_owner, const Layer& layer, const IntRect& area) {
        if (encoding_ < Encoding::Base64) {
            OutputNode& cells = out_.is_xml() ? data_owner : data_owner.add_record("data");
            cells.kind = encoding_ == Encoding::Xml && out_.is_xml() ? OutputNode::Kind::Tiles
                                                                     : OutputNode::Kind::Cells;
            cells.row_length = area.width;
            cells.gids = encoder_.collect_gids(layer, area);
        } else if (out_.is_xml()) {
            const std::string text = encoder_.encode_gids(layer, area);
            data_owner.text = out_.options().minimize ? text : "\n   " + text + "\n  ";
        } else {
            data_owner.add_text("data", encoder_.encode_gids(layer, area));
        }
    }

    Writer& out_;
    const Map& map_;
    std::shared_ptr<const GidNumbering> gids_;
    CellEncoder encoder_;
    Encoding encoding_;
};

void write_layout(const Writer& out, OutputNode& root, const Map& map) {
    const Layout& layout = map.layout;
    root.add_text("orientation", get_keyword(layout.orientation));
    root.add_text("renderorder", get_keyword(layout.render_order));
    if (out.should_write(map.storage.compression_level != -1))
        root.add_integer("compressionlevel", map.storage.compression_level);
    root.add_integer("width", layout.size.width);
    root.add_integer("height", layout.size.height);
    root.add_integer("tilewidth", layout.tile_size.width);
    root.add_integer("tileheight", layout.tile_size.height);
    out.write_bool(root, "infinite", layout.infinite);
    write_grid_parameters(root, layout);
}

void write_layer_style(Writer& out, OutputNode& node, const Layer& layer) {
    const LayerStyle& style = layer.style;
    if (out.should_write(!style.visible))
        out.write_bool(node, "visible", style.visible);
    if (layer.locked)
        out.write_bool(node, "locked", true);
    if (out.should_write(style.opacity != 1))
        out.write_double(node, "opacity", style.opacity);
    if (style.tint != white)
        node.add_text("tintcolor", format_color(style.tint));
    // Without an offset, the x and y of an image layer would be read as one.
    if (style.offset != Vec2{} || (out.is_xml() && layer.image() && layer.position != Point{})) {
        out.write_double(node, "offsetx", style.offset.x);
        out.write_double(node, "offsety", style.offset.y);
    }
    if (style.parallax.x != 1)
        out.write_double(node, "parallaxx", style.parallax.x);
    if (style.parallax.y != 1)
        out.write_double(node, "parallaxy", style.parallax.y);
    if (style.blend != BlendMode::Normal)
        node.add_text("mode", get_keyword(style.blend));
}

} // namespace

OutputNode write_layer_fields(Writer& out, const Layer& layer, std::optional<Size> size) {
    OutputNode node{xml_layer_names[layer.content.index()]};
    if (!out.is_xml())
        node.add_text("type", json_layer_types[layer.content.index()]);
    if (const ObjectLayer* objects = layer.objects()) {
        if (objects->color)
            node.add_text("color", format_color(*objects->color));
        if (out.should_write(objects->draw_order != DrawOrder::TopDown))
            node.add_text("draworder", get_keyword(objects->draw_order));
    }
    if (layer.id != LayerId::None)
        node.add_integer("id", std::to_underlying(layer.id));
    if (out.should_write(!layer.name.empty()))
        out.write_string(node, "name", layer.name);
    out.write_string_if_set(node, "class", layer.class_name);
    if (out.should_write(layer.position.x != 0))
        node.add_integer("x", layer.position.x);
    if (out.should_write(layer.position.y != 0))
        node.add_integer("y", layer.position.y);
    if (size) {
        node.add_integer("width", size->width);
        node.add_integer("height", size->height);
    }
    write_layer_style(out, node, layer);
    return node;
}

void write_grid_parameters(OutputNode& root, const Layout& layout) {
    if (layout.orientation == Orientation::Hexagonal)
        root.add_integer("hexsidelength", layout.hex_side);
    if (layout.orientation == Orientation::Hexagonal || layout.orientation == Orientation::Staggered) {
        root.add_text("staggeraxis", get_keyword(layout.stagger_axis));
        root.add_text("staggerindex", get_keyword(layout.stagger_index));
    }
    if (layout.skew.x != 0)
        root.add_integer("skewx", layout.skew.x);
    if (layout.skew.y != 0)
        root.add_integer("skewy", layout.skew.y);
}

Properties get_map_properties(const Writer& out, const Map& map) {
    if (!out.options().resolve_types_and_properties)
        return map.properties;
    const ClassType* type =
        out.project() ? out.project()->find_class(map.class_name, ClassUse::Map) : nullptr;
    return PropertyView({&map.properties, type ? &type->members : nullptr}, out.project()).resolved();
}

OutputNode write_map(Writer& out, const Map& map) {
    OutputNode root{"map"};
    out.write_versions(root);
    if (!out.is_xml())
        root.add_text("type", "map");
    out.write_string_if_set(root, "class", map.class_name);
    write_layout(out, root, map);
    if (map.parallax_origin != Vec2{}) {
        out.write_double(root, "parallaxoriginx", map.parallax_origin.x);
        out.write_double(root, "parallaxoriginy", map.parallax_origin.y);
    }
    if (map.background)
        root.add_text("backgroundcolor", format_color(*map.background));
    root.add_integer("nextlayerid", map.next_layer_id);
    root.add_integer("nextobjectid", map.next_object_id);
    write_editor_settings(out, root, map.storage.last_export, map.storage.chunk_size);
    write_properties(out, root, get_map_properties(out, map));
    const auto gids = std::make_shared<GidNumbering>(number_gids(out, map));
    gids->write_tilesets(out, root.add_array("tilesets"), out.options().embed_tilesets);
    LayerWriter(out, map, gids).write_layers(root, map.layers);
    return root;
}

} // namespace tz::format
