#include "format/read/read.hpp"

#include <map>

namespace tz::format {
namespace {

/// JSON before Tiled 1.2 stores tile metadata in objects keyed by id.
std::map<TileId, Node> index_by_tile_id(Reader& in, Node keyed) {
    std::map<TileId, Node> nodes;
    for (const Node node : keyed.children()) {
        const auto id = parse_number<TileId>(node.name());
        if (id && *id < Cell::max_index)
            nodes[*id] = node;
        else
            in.fail(node, quote_text(node.name()) + " is not a tile id within the limit of " +
                              std::to_string(Cell::max_index - 1));
    }
    return nodes;
}

std::vector<TileNode> find_tile_nodes(Reader& in, Node tileset) {
    std::vector<TileNode> tiles;
    if (in.is_xml() || tileset["tiles"].kind() == NodeKind::Array) {
        const NodeRange nodes = in.get_records(tileset, "tile", "tiles");
        tiles.reserve(nodes.count());
        for (const Node node : nodes)
            tiles.push_back({in.read_tile_id(node["id"]), node});
        return tiles;
    }
    std::map<TileId, Node> keyed = index_by_tile_id(in, tileset["tiles"]);
    for (const auto& [id, properties] : index_by_tile_id(in, tileset["tileproperties"]))
        keyed.emplace(id, Node());
    tiles.reserve(keyed.size());
    for (const auto& [id, node] : keyed)
        tiles.push_back({id, node});
    return tiles;
}

void read_collision(Reader& in, Node node, Tile& tile) {
    in.charge_memory(node, sizeof(Layer));
    const auto layer = std::make_shared<Layer>(read_layer_fields(in, node));
    layer->content = read_object_layer(in, node, nullptr);
    if (!layer->properties.empty()) {
        std::vector<Property> merged(layer->properties.begin(), layer->properties.end());
        merged.insert(merged.end(), tile.properties.begin(), tile.properties.end());
        tile.properties = Properties(std::move(merged));
        layer->properties = {};
    }
    tile.collision = layer;
}

/// Before Tiled had animations, The Mana World stored them as properties.
std::vector<Frame> read_legacy_animation(const Properties& properties) {
    const auto number = [&](std::string name, std::size_t index) -> std::optional<int> {
        const Value* value = properties.find(name += std::to_string(index));
        if (const std::string* text = value ? value->get_if<std::string>() : nullptr)
            return parse_number<int>(trim_whitespace(*text));
        return value && value->get_if<int>() ? std::optional(*value->get_if<int>()) : std::nullopt;
    };
    std::vector<Frame> frames;
    while (const auto tile = number("animation-frame", frames.size())) {
        const auto delay = number("animation-delay", frames.size());
        if (!delay || *tile < 0 || std::cmp_greater_equal(*tile, Cell::max_index) ||
            std::abs(*delay * 10.0) > INT32_MAX)
            break;
        frames.push_back({static_cast<TileId>(*tile), std::chrono::milliseconds(*delay * 10)});
    }
    return frames;
}

void read_tile_image(Reader& in, Node node, Tile& tile) {
    tile.image = read_image(in, node);
    tile.image.color_key.reset();
    const Point corner = in.read_point(node["x"], node["y"]);
    const Size size = in.read_size(node["width"], node["height"]);
    if (!size.empty() && (corner != Point{} || size != tile.image.size))
        tile.image_area = {corner.x, corner.y, size.width, size.height};
}

void read_tile(Reader& in, Node node, const Tileset& tileset, Tile& tile) {
    const Reader::LocationScope location(in, "tile", node["id"]);
    if (const std::string_view name = read_class_name(in, node); !name.empty())
        tile.class_name = name;
    tile.probability = in.read_double(node["probability"], tile.probability);
    if (Properties own_properties = read_properties(in, node, tile.class_name, ClassUse::Tile);
        !own_properties.empty())
        tile.properties = std::move(own_properties);
    if (!tileset.image)
        read_tile_image(in, node, tile);
    if (const Node shapes = node["objectgroup"])
        read_collision(in, shapes, tile);
    if (const Node animation = node["animation"]) {
        const NodeRange frames = in.get_records(animation, "frame");
        tile.animation.clear();
        tile.animation.reserve(frames.count());
        for (const Node frame : frames) {
            const Node id = frame["tileid"];
            if (id.text() == "-1")
                in.warn(id, "tileid is -1, so the animation frame is ignored");
            else
                tile.animation.push_back(
                    {in.read_tile_id(id), std::chrono::milliseconds(in.read_int(frame["duration"]))});
        }
    }
    if (in.is_xml() && tile.animation.empty() && !tile.properties.empty())
        tile.animation = read_legacy_animation(tile.properties);
}

void read_tiles(Reader& in, Node node, Tileset& tileset) {
    const std::vector<TileNode> tiles = find_tile_nodes(in, node);
    if (!in.charge_memory(node, std::uint64_t{tiles.size()} * sizeof(Tile)))
        return;
    tileset.tiles.reserve(tiles.size());
    for (const auto& [id, tile_node] : tiles)
        read_tile(in, tile_node, tileset, tileset.tiles.declare(id));
    if (const Node keyed = node["tileproperties"]; keyed && !in.is_xml()) {
        std::map<TileId, Node> types = index_by_tile_id(in, node["tilepropertytypes"]);
        for (const auto& [id, values] : index_by_tile_id(in, keyed))
            tileset.tiles.declare(id).properties = read_keyed_properties(in, values, types[id]);
    }
    for (const Tile& tile : tileset.tiles)
        if (tile.image_area.empty())
            tileset.tile_size = {std::max(tileset.tile_size.width, tile.image.size.width),
                                 std::max(tileset.tile_size.height, tile.image.size.height)};
    if (in.observer())
        for (const auto& [id, tile_node] : tiles)
            in.observer()->on_tile(in, tile_node, tileset, *tileset.tiles.find(id));
    tileset.wang_sets = read_wang_sets(in, node, tiles);
}

} // namespace

Tileset read_tileset(Reader& in, Node node) {
    const Reader::LocationScope location(in, "tileset", node["name"]);
    Tileset tileset;
    tileset.name = in.read_string(node["name"]);
    tileset.class_name = in.read_string(node["class"]);
    tileset.tile_size = in.read_size(node["tilewidth"], node["tileheight"]);
    tileset.spacing = in.read_coordinate(node["spacing"]);
    tileset.margin = in.read_coordinate(node["margin"]);
    tileset.background = in.read_color(node["backgroundcolor"]);
    tileset.object_alignment = in.read_keyword(node["objectalignment"], tileset.object_alignment);
    tileset.render_size = in.read_keyword(node["tilerendersize"], tileset.render_size);
    tileset.fill_mode = in.read_keyword(node["fillmode"], tileset.fill_mode);
    tileset.last_export = read_export_settings(in, node);
    tileset.tile_offset = in.read_point(node["tileoffset"]["x"], node["tileoffset"]["y"]);
    const Node transformations_node = node["transformations"];
    tileset.transformations = {in.read_bool(transformations_node["hflip"]),
                               in.read_bool(transformations_node["vflip"]),
                               in.read_bool(transformations_node["rotate"]),
                               in.read_bool(transformations_node["preferuntransformed"])};
    tileset.properties = read_properties(in, node, tileset.class_name, ClassUse::Tileset);
    tileset.image = read_image(in, node);
    if (tileset.image && tileset.tile_size.empty())
        in.fail(node, std::format("tilewidth and tileheight are {}, but an atlas needs positive values",
                                  tileset.tile_size));
    tileset.declared_columns =
        tileset.image.size.empty() ? in.read_coordinate(node["columns"]) : tileset.atlas_size().width;

    const Node grid = node["grid"];
    if (in.read_keyword(grid["orientation"], Orientation::Orthogonal) == Orientation::Isometric)
        tileset.grid_orientation = Orientation::Isometric;
    const Point declared_grid = in.read_point(grid["width"], grid["height"]);
    const Size grid_size = declared_grid.x > 0 && declared_grid.y > 0 ? Size{declared_grid.x, declared_grid.y}
                                                                      : tileset.tile_size;
    read_tiles(in, node, tileset);
    if (grid_size != tileset.tile_size && !grid_size.empty())
        tileset.grid_size = grid_size;
    return tileset;
}

} // namespace tz::format
