

#include "format/write/writer.hpp"

namespace tz::format {
namespace {

void write_world_pattern(Writer& out, OutputNode& node, const WorldPattern& pattern) {
    const auto write_unless_default = [&](std::string_view name, int value, int default_value) {
        if (value != default_value)
            node.add_integer(name, value);
    };
    out.write_string(node, "regexp", pattern.expression);
    write_unless_default("multiplierX", pattern.multiplier.x, 1);
    write_unless_default("multiplierY", pattern.multiplier.y, 1);
    write_unless_default("offsetX", pattern.offset.x, 0);
    write_unless_default("offsetY", pattern.offset.y, 0);
    write_unless_default("mapWidth", pattern.map_size.width, std::abs(pattern.multiplier.x));
    write_unless_default("mapHeight", pattern.map_size.height, std::abs(pattern.multiplier.y));
}

} // namespace

OutputNode write_world(Writer& out, const World& world) {
    OutputNode root;
    root.add_text("type", "world");
    out.write_bool(root, "onlyShowAdjacentMaps", world.only_show_adjacent_maps);
    if (world.grid_size != Size{}) {
        root.add_integer("gridWidth", world.grid_size.width);
        root.add_integer("gridHeight", world.grid_size.height);
    }
    write_properties(out, root, world.properties);
    OutputNode& maps = root.add_array("maps");
    for (const WorldMap& map : world.maps) {
        if (map.from_pattern)
            continue;
        OutputNode& node = maps.add_record({});
        out.write_path(node, "fileName", map.path);
        node.add_integer("x", map.area.x);
        node.add_integer("y", map.area.y);
        node.add_integer("width", map.area.width);
        node.add_integer("height", map.area.height);
    }
    OutputNode& patterns = root.add_array("patterns");
    for (const WorldPattern& pattern : world.patterns)
        write_world_pattern(out, patterns.add_record({}), pattern);
    std::erase_if(root.children, [](const OutputNode& child) {
        return child.kind == OutputNode::Kind::Array && child.children.empty();
    });

    for (const WorldMap& map : world.maps)
        if (map.from_pattern && out.relativize(map.path).contains('/'))
            out.fail(ErrorCode::Unsupported, std::format("a world's patterns match only the maps in its own "
                                                         "directory, not {}; save it there, or list the maps",
                                                         map.path));
    return root;
}

} // namespace tz::format
