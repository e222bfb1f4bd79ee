#include "format/read/read.hpp"
#include "format/tile_data/csv.hpp"

namespace tz::format {
namespace {

constexpr std::size_t max_wang_colors = 254;

std::optional<TileId> read_icon(Reader& in, Node node) {
    const int tile = in.read_int(node["tile"]);
    return tile < 0 ? std::nullopt : std::optional(static_cast<TileId>(tile));
}

/// Returns the color's 1-based index.
std::uint8_t add_wang_color(Reader& in, Node node, WangSet& set) {
    if (set.colors.size() == max_wang_colors) {
        in.fail(node, std::format("the terrain set has more than {} colors", max_wang_colors),
                ErrorCode::LimitExceeded);
        return 0;
    }
    in.charge_memory(node, sizeof(WangColor));
    const std::string_view class_name = in.read_string(node["class"]);
    set.colors.push_back({std::string(in.read_string(node["name"])), std::string(class_name),
                          in.read_color(node["color"]).value_or(Color{}), read_icon(in, node),
                          in.read_double(node["probability"], 1),
                          read_properties(in, node, class_name, ClassUse::WangColor)});
    return static_cast<std::uint8_t>(set.colors.size());
}

/// Reads exactly `Count` integers from an array or a comma-separated string. An empty field gives -1.
template <std::size_t Count>
std::optional<std::array<int, Count>> read_numbers(Node field) {
    const bool is_text = !field.has_children();
    std::array<int, Count> numbers{};
    std::string_view rest = field.text();
    NodeRange items = field.children();
    if ((is_text ? static_cast<std::size_t>(std::ranges::count(rest, ',')) + 1 : items.count()) != Count)
        return {};
    for (int& number : numbers) {
        const std::string_view text = trim_whitespace(is_text ? consume_until(',', rest) : (*items).text());
        number = parse_small_uint(text);
        if (number < 0 && !text.empty()) {
            const std::optional<std::uint32_t> integer = parse_gid(text);
            number = static_cast<int>(integer.value_or(0));
            if (!integer || number < -1)
                return {};
        }
        if (!is_text)
            ++items;
    }
    return numbers;
}

std::optional<std::array<int, 8>> read_wang_numbers(Node field) {
    const std::string_view text = field.text();
    if (field.has_children() || text.contains(','))
        return read_numbers<8>(field);
    const auto nibbles = parse_number<std::uint32_t>(text.substr(text.starts_with("0x") ? 2 : 0), 16);
    if (!nibbles)
        return {};
    std::array<int, 8> numbers{};
    for (std::size_t i = 0; i < numbers.size(); ++i)
        numbers[i] = static_cast<int>(*nibbles >> 4 * i & 15);
    return numbers;
}

/// Sorts by tile, keeps the last entry of each tile, and removes entries without a color.
void normalize_wang_tiles(std::vector<WangTile>& tiles) {
    if (std::ranges::adjacent_find(tiles, std::ranges::greater_equal(), &WangTile::tile) != tiles.end()) {
        std::ranges::reverse(tiles);
        std::ranges::stable_sort(tiles, {}, &WangTile::tile);
        tiles.erase(std::ranges::unique(tiles, {}, &WangTile::tile).begin(), tiles.end());
    }
    std::erase_if(tiles, [](const WangTile& tile) { return tile.colors == WangId{}; });
}

/// Before Tiled 1.5, edges and corners had separate color lists. Maps each list's indices to the merged list.
using LegacyColorMap = std::array<std::vector<std::uint8_t>, 2>;

LegacyColorMap read_wang_colors(Reader& in, Node node, WangSet& set) {
    constexpr auto elements = make_string_array("wangedgecolor", "wangcornercolor", "wangcolor");
    constexpr auto keys = make_string_array("edgecolors", "cornercolors", "colors");
    LegacyColorMap legacy_colors;
    const auto add = [&](Node color, std::size_t kind) {
        const std::uint8_t number = add_wang_color(in, color, set);
        if (kind < legacy_colors.size())
            legacy_colors[kind].push_back(number);
    };
    if (in.is_xml()) {
        for (const Node child : node.children())
            if (const auto kind = find_index(elements, child.name()))
                add(child, *kind);
    } else {
        for (const std::size_t kind : {2, 0, 1})
            for (const Node color : in.get_records(node[keys[kind]], {}))
                add(color, kind);
    }
    if (legacy_colors[0].empty() != legacy_colors[1].empty())
        set.type = legacy_colors[0].empty() ? WangType::Corner : WangType::Edge;
    return legacy_colors;
}

WangTile read_wang_tile(Reader& in, Node node, const WangSet& set, const LegacyColorMap& legacy_colors) {
    WangTile tile{in.read_tile_id(node["tileid"]), {}};
    const auto numbers = read_wang_numbers(node["wangid"]);
    if (!numbers)
        in.fail(node, describe_field(node["wangid"]) + ", expected 8 color indices");
    for (std::size_t i = 0; numbers && i < numbers->size(); ++i) {
        const int number = (*numbers)[i];
        const std::vector<std::uint8_t>& renumbered = legacy_colors[i % 2];
        if (number > 0 && std::cmp_less_equal(number, renumbered.size()))
            tile.colors[i] = renumbered[number - 1];
        else if (number >= 0 && std::cmp_less_equal(number, set.colors.size()))
            tile.colors[i] = static_cast<std::uint8_t>(number);
        else
            in.fail(node, std::format("wangid has the color index {}, but the set has {} colors", number,
                                      set.colors.size()));
    }
    return tile;
}

WangSet read_wang_set(Reader& in, Node node) {
    const Reader::LocationScope location(in, "terrain set", node["name"]);
    WangSet set{std::string(in.read_string(node["name"])), std::string(in.read_string(node["class"])),
                in.read_keyword(node["type"], WangType::Mixed), read_icon(in, node)};
    in.charge_memory(node, sizeof(WangSet));
    set.properties = read_properties(in, node, set.class_name, ClassUse::WangSet);
    const LegacyColorMap legacy_colors = read_wang_colors(in, node, set);
    const NodeRange tiles = in.get_records(node, "wangtile", "wangtiles");
    set.tiles.reserve(tiles.count());
    for (const Node tile : tiles)
        set.tiles.push_back(read_wang_tile(in, tile, set, legacy_colors));
    normalize_wang_tiles(set.tiles);
    return set;
}

WangSet read_terrains(Reader& in, NodeRange terrains, std::span<const TileNode> tiles) {
    constexpr auto display_colors = make_string_array("#ff0000", "#00ff00", "#0000ff", "#ff7700", "#00e9ff",
                                                      "#ff00d8", "#ffff00", "#a000ff", "#00ffa1", "#ffa8a8",
                                                      "#b4a8ff", "#96ffa7", "#8e7848", "#5a5a5a", "#0e7a46");
    // A tile lists its corners in row-major order; a Wang id runs clockwise from the top edge.
    constexpr std::array<std::size_t, 4> corner_indices{7, 1, 5, 3};
    WangSet set{.name = "Terrains", .type = WangType::Corner};
    for (const Node terrain : terrains)
        if (const std::size_t number = add_wang_color(in, terrain, set); number != 0)
            set.colors.back().color = *parse_color(display_colors[(number - 1) % display_colors.size()]);
    for (const auto& [id, node] : tiles) {
        const Node field = node["terrain"];
        const auto corners = field ? read_numbers<4>(field) : std::nullopt;
        if (field && !corners)
            in.warn(field, describe_field(field) + ", which is not 4 integers and is ignored");
        WangId colors{};
        for (std::size_t i = 0; corners && i < corners->size(); ++i)
            if (const int terrain = (*corners)[i]; terrain >= 0 && std::cmp_less(terrain, set.colors.size()))
                colors[corner_indices[i]] = static_cast<std::uint8_t>(terrain + 1);
        set.tiles.push_back({id, colors});
    }
    normalize_wang_tiles(set.tiles);
    return set;
}

} // namespace

std::vector<WangSet> read_wang_sets(Reader& in, Node tileset, std::span<const TileNode> tiles) {
    std::vector<WangSet> sets;
    const NodeRange terrains =
        in.get_records(in.is_xml() ? tileset["terraintypes"] : tileset["terrains"], "terrain");
    if (terrains != terrains.end())
        sets.push_back(read_terrains(in, terrains, tiles));
    for (const Node node : in.get_records(tileset["wangsets"], "wangset"))
        sets.push_back(read_wang_set(in, node));
    return sets;
}

} // namespace tz::format
