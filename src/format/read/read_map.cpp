#include "format/interface/resource_cache.hpp"
#include "format/read/read.hpp"
#include "format/tile_data/cell_reader.hpp"

namespace tz::format {
namespace {

Layout read_layout(Reader& in, Node root) {
    Layout layout;
    layout.orientation = in.read_keyword(root["orientation"], layout.orientation, Severity::Error);
    layout.size = in.read_size(root["width"], root["height"]);
    layout.tile_size = in.read_size(root["tilewidth"], root["tileheight"]);
    layout.infinite = in.read_bool(root["infinite"]);
    layout.render_order = in.read_keyword(root["renderorder"], layout.render_order);
    layout.stagger_axis = in.read_keyword(root["staggeraxis"], layout.stagger_axis);
    layout.stagger_index = in.read_keyword(root["staggerindex"], layout.stagger_index);
    layout.hex_side = in.read_coordinate(root["hexsidelength"]);
    layout.skew = in.read_point(root["skewx"], root["skewy"]);
    if (!layout.infinite && layout.size.area() > in.limits().cells)
        in.fail_limit(root, std::format("the map of size {} has too many cells", layout.size), "cells",
                      in.limits().cells);
    if (in.observer() && layout.tile_size.empty())
        in.warn(root,
                std::format("tilewidth and tileheight are {}, expected positive values", layout.tile_size));
    return layout;
}

Storage read_storage(Reader& in, Node root) {
    const auto read_chunk_side = [&](std::string_view name) {
        const int side = in.read_coordinate(root["editorsettings"]["chunksize"][name]);
        return side == 0 ? 16 : std::max(side, 4);
    };
    return {Encoding::Zlib,
            in.read_int(root["compressionlevel"], -1),
            {read_chunk_side("width"), read_chunk_side("height")},
            read_export_settings(in, root)};
}

/// Tiled keeps the file's counters even if they are stale, but new ids must not collide with existing ones.
void raise_id_counters(Map& map) {
    const auto raise = [](int& counter, auto id) {
        counter = std::min(std::max(counter - 1, static_cast<int>(id)), max_coordinate - 1) + 1;
    };
    for_each_layer(map.layers, [&](const Layer& layer, const LayerStyle&) {
        raise(map.next_layer_id, layer.id);
        if (layer.objects())
            for (const Object& object : *layer.objects())
                raise(map.next_object_id, object.id);
    });
}

class LayerReader {
public:
    LayerReader(Reader& in, Map& map, GidTable& gids)
        : in_(in), map_(map), cells_(in, map, gids), scope_{gids, map} {}

    std::vector<Layer> read_layers(Node parent, int depth) {
        std::vector<Layer> layers;
        const NodeRange nodes = in_.get_records(parent, {}, "layers");
        in_.reserve(parent, layers, in_.is_xml() ? count_xml_layers(nodes) : nodes.count());
        for (const Node node : nodes)
            if (const auto kind = get_layer_kind(node); kind && in_.check_nesting(node, depth))
                layers.push_back(read_layer(node, *kind, depth));
        return layers;
    }

    /// Gives a new id to each layer and object whose id occurs earlier in the file.
    void renumber_duplicates() {
        // The validator reports duplicates itself.
        if (in_.observer() || in_.failed())
            return;
        const bool keeps_objects = in_.cache().options().repeated_object_ids == RepeatedObjectIds::Keep;
        const std::vector<Node> layers = layer_ids_.list_duplicates();
        const std::vector<Node> objects =
            keeps_objects ? std::vector<Node>() : scope_.object_ids.list_duplicates();
        if (layers.empty() && objects.empty())
            return;
        if (keeps_objects)
            renumber_layers();
        else
            map_.ensure_unique_ids();
        // This keeps the counters within the range that loading accepts.
        raise_id_counters(map_);
        warn_of_new_ids("layer", layers, map_.generated_ids.reassigned_layers);
        warn_of_new_ids("object", objects, map_.generated_ids.reassigned_objects);
    }

private:
    enum class Kind { Tiles, Objects, Image, Group };

    void renumber_layers() {
        std::unordered_set<LayerId> used_ids;
        for_each_layer(map_.layers, [&](Layer& layer, const LayerStyle&) {
            if (!used_ids.insert(layer.id).second)
                layer.id = map_.generated_ids.reassigned_layers.emplace_back(LayerId{map_.next_layer_id++});
        });
    }

    template <class Id>
    void warn_of_new_ids(std::string_view kind, const std::vector<Node>& nodes,
                         const std::vector<Id>& new_ids) {
        for (std::size_t i = 0; i < std::min(nodes.size(), new_ids.size()); ++i) {
            const Reader::LocationScope location(in_, kind, nodes[i]["name"].or_else(nodes[i]["id"]));
            in_.warn(nodes[i],
                     std::format("{} is already in use, and is changed to {}",
                                 nodes[i]["id"] ? "id " + std::string(nodes[i]["id"].text()) : "the next id",
                                 new_ids[i]));
        }
    }

    std::size_t count_xml_layers(NodeRange nodes) {
        std::size_t count = 0;
        for (const Node node : nodes)
            count += get_layer_kind(node) ? 1 : 0;
        return count;
    }

    std::optional<Kind> get_layer_kind(Node node) {
        if (node.kind() != NodeKind::Record)
            return {};
        const auto index = in_.is_xml() ? find_index(xml_layer_names, node.name())
                                        : find_index(json_layer_types, node["type"].text());
        if (!index && !in_.is_xml()) {
            const Reader::LocationScope location(in_, "layer", node["name"]);
            in_.fail(node, "type is " + quote_text(node["type"].text()) +
                               ", which is not one of tilelayer, objectgroup, imagelayer, group");
        }
        return index ? std::optional(static_cast<Kind>(*index)) : std::nullopt;
    }

    Layer read_layer(Node node, Kind kind, int depth) {
        const Reader::LocationScope location(in_, "layer", node["name"]);
        Layer layer = read_layer_fields(in_, node);
        if (layer.id == LayerId::None)
            layer.id = map_.generated_ids.layers.emplace_back(LayerId{map_.next_layer_id++});
        layer_ids_.add(std::to_underlying(layer.id), node);
        if (in_.observer())
            in_.observer()->on_layer(in_, node, layer);
        switch (kind) {
        case Kind::Tiles: layer.content = cells_.read_layer(node, layer); break;
        case Kind::Objects: layer.content = read_object_layer(in_, node, &scope_); break;
        case Kind::Group: layer.content = GroupLayer{read_layers(node, depth + 1)}; break;
        case Kind::Image:
            layer.content = ImageLayer{read_image(in_, node), in_.read_bool(node["repeatx"]),
                                       in_.read_bool(node["repeaty"])};
            if (in_.is_xml() && !node["offsetx"]) {
                if (layer.style.offset.y != 0)
                    in_.warn(node["offsety"],
                             "Tiled ignores an image layer's offsety unless it has offsetx too");
                layer.style.offset = {in_.read_double(node["x"]), in_.read_double(node["y"])};
            }
        }
        return layer;
    }

    Reader& in_;
    Map& map_;
    CellReader cells_;
    ObjectScope scope_;
    DuplicateIdFinder layer_ids_;
};

} // namespace

std::vector<Node> DuplicateIdFinder::list_duplicates() const {
    std::vector<Node> duplicates;
    if (is_ascending_)
        return duplicates;
    HashIndex used_ids;
    used_ids.reserve(ids_.size());
    for (const auto& [id, node] : ids_) {
        if (used_ids.find(static_cast<std::uint32_t>(id)) != HashIndex::npos)
            duplicates.push_back(node);
        used_ids.set(static_cast<std::uint32_t>(id), 0);
    }
    return duplicates;
}

Layer read_layer_fields(Reader& in, Node node) {
    // An empty group is the only content that does not allocate.
    Layer layer{.content = GroupLayer()};
    layer.id = LayerId{in.read_int(node["id"])};
    layer.name = in.read_string(node["name"]);
    layer.class_name = in.read_string(node["class"]);
    layer.position = in.read_point(node["x"], node["y"]);
    layer.locked = in.read_bool(node["locked"]);
    layer.style = {.visible = in.read_bool(node["visible"], true),
                   .opacity = in.read_double(node["opacity"], 1),
                   .tint = in.read_color(node["tintcolor"]).value_or(white),
                   .offset = {in.read_double(node["offsetx"]), in.read_double(node["offsety"])},
                   .parallax = {in.read_double(node["parallaxx"], 1), in.read_double(node["parallaxy"], 1)},
                   .blend = in.read_keyword(node["mode"], BlendMode::Normal)};
    layer.properties = read_properties(in, node, layer.class_name, ClassUse::Layer);
    return layer;
}

ExportSettings read_export_settings(Reader& in, Node owner) {
    const Node node = owner["editorsettings"]["export"];
    const std::string_view target = in.read_string(node["target"]);
    return {resolve_path(in.file(), target == "." ? "" : target),
            std::string(in.read_string(node["format"]))};
}

Map read_map(Reader& in, Node root) {
    Map map(read_layout(in, root));
    map.path = in.file();
    map.project = in.cache().options().project;
    map.class_name = in.read_string(root["class"]);
    map.background = in.read_color(root["backgroundcolor"]);
    map.parallax_origin = {in.read_double(root["parallaxoriginx"]), in.read_double(root["parallaxoriginy"])};
    map.storage = read_storage(in, root);
    map.next_layer_id = std::max(1, in.read_coordinate(root["nextlayerid"]));
    map.next_object_id = std::max(1, in.read_coordinate(root["nextobjectid"]));
    map.properties = read_properties(in, root, map.class_name, ClassUse::Map);

    std::vector<GidRange> ranges;
    for (const Node node : in.get_records(root, "tileset", "tilesets")) {
        if (in.failed())
            break;
        const auto& tileset = ranges.emplace_back(read_tileset_entry(in, node)).tileset;
        map.add_tileset(tileset);
        if (in.observer())
            in.observer()->on_tileset(in, node, *tileset);
    }
    GidTable gids(std::move(ranges));
    LayerReader layer_reader(in, map, gids);
    map.layers = layer_reader.read_layers(root, 0);
    SourceData& source = in.source_data;
    source.layer_counter.in_file = map.next_layer_id;
    source.object_counter.in_file = map.next_object_id;
    raise_id_counters(map);
    layer_reader.renumber_duplicates();
    source.layer_counter.raised = map.next_layer_id;
    source.object_counter.raised = map.next_object_id;
    if (in.observer())
        in.observer()->on_id_counters(in, root);
    source.compression_level = map.storage.compression_level;
    return map;
}

} // namespace tz::format
