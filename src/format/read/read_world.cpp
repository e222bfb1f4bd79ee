#include "base/paths.hpp"
#include "format/interface/resource_cache.hpp"
#include "format/read/name_pattern.hpp"
#include "format/read/read.hpp"

namespace tz::format {
namespace {

std::vector<std::string> list_sibling_files(Reader& in, Node where) {
    auto listed = in.cache().options().files->list(resolve_path({}, get_directory(in.file())));
    if (!listed) {
        in.fail(where, "cannot list the world's directory: " + listed.error().message, ErrorCode::ReadFailed);
        return {};
    }
    std::vector<std::string> names = std::move(*listed);
    // Tiled skips hidden files, such as the ._NAME metadata files that macOS creates.
    std::erase_if(names, [](const std::string& name) { return name.starts_with('.'); });
    std::ranges::sort(names);
    std::ranges::stable_sort(names, [](const std::string& a, const std::string& b) {
        return std::ranges::lexicographical_compare(a, b, {}, to_lower, to_lower);
    });
    return names;
}

WorldPattern read_pattern(Reader& in, Node node) {
    const Point multiplier{in.read_coordinate(node["multiplierX"], 1),
                           in.read_coordinate(node["multiplierY"], 1)};
    return {std::string(in.read_string(node["regexp"])),
            multiplier,
            in.read_point(node["offsetX"], node["offsetY"]),
            {in.read_coordinate(node["mapWidth"], std::abs(multiplier.x)),
             in.read_coordinate(node["mapHeight"], std::abs(multiplier.y))}};
}

void add_matched_map(Reader& in, Node node, const WorldPattern& pattern, const NameMatch& match,
                     World& world) {
    const auto number = [](const std::string& capture) { return parse_number<double>(capture).value_or(0); };
    const Vec2 corner =
        Vec2{number(match.captures[0]), number(match.captures[1])} * to_vec2(pattern.multiplier) +
        to_vec2(pattern.offset);
    if (std::abs(corner.x) <= max_coordinate && std::abs(corner.y) <= max_coordinate)
        world.maps.push_back({resolve_path(in.file(), "./" + match.name),
                              {floor_to_int(corner.x), floor_to_int(corner.y), pattern.map_size.width,
                               pattern.map_size.height},
                              true});
    else
        in.fail(node,
                std::format("the pattern puts {} at {}, beyond the limit of {} pixels from the origin",
                            quote_text(match.name), corner, max_coordinate),
                ErrorCode::LimitExceeded);
}

void add_pattern(Reader& in, Node node, std::span<const std::string> names, World& world) {
    const WorldPattern& pattern = world.patterns.emplace_back(read_pattern(in, node));
    if (pattern.multiplier.x == 0 || pattern.multiplier.y == 0 || pattern.map_size.empty())
        return in.warn(node, std::format("the pattern is ignored: its multipliers {} must not be zero, and "
                                         "its map size {} must be positive",
                                         pattern.multiplier, pattern.map_size));
    const auto matches = match_names(pattern.expression, names);
    if (!matches)
        return in.fail(node, matches.error().message, matches.error().code);
    for (const Diagnostic& warning : matches.warnings())
        in.warn(node, warning.message);
    for (const NameMatch& match : *matches)
        if (in.charge_memory(node, 2 * sizeof(WorldMap) + in.file().size() + match.name.size()))
            add_matched_map(in, node, pattern, match, world);
}

} // namespace

World read_world(Reader& in, Node root) {
    World world;
    world.path = in.file();
    world.only_show_adjacent_maps = in.read_bool(root["onlyShowAdjacentMaps"]);
    world.grid_size = in.read_size(root["gridWidth"], root["gridHeight"]);
    world.properties = read_properties(in, root, {}, ClassUse::None);
    for (const Node node : in.get_records(root["maps"], {})) {
        const Point corner = in.read_point(node["x"], node["y"]);
        const Size size = in.read_size(node["width"], node["height"]);
        world.maps.push_back(
            {in.read_path(node["fileName"], FileRole::Map), {corner.x, corner.y, size.width, size.height}});
        if (world.maps.back().path.empty())
            in.fail(node, "a map of the world has no fileName");
    }
    if (const Node patterns = root["patterns"]; patterns.has_children()) {
        const std::vector<std::string> names = list_sibling_files(in, patterns);
        for (const Node node : in.get_records(patterns, {}))
            if (!in.failed())
                add_pattern(in, node, names, world);
    }
    return world;
}

} // namespace tz::format
