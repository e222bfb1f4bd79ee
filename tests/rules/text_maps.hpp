#pragma once

/// Maps written as text. Rows are separated by `/`; `.` is an empty cell and a letter is a tile. The special
/// tiles are `!` Negate, `?` Ignore, `*` NonEmpty, `_` Empty and `~` Other.

#include <terrazzo/model/map.hpp>

#include <string>

namespace tz::test {

inline constexpr std::string_view tile_symbols = "!?*_~abcdefghijklmnopqrstuvwxyz";

/// Returns a new tileset on each call, as if two files embedded it.
inline std::shared_ptr<Tileset> make_symbol_tileset() {
    auto tileset =
        std::make_shared<Tileset>(Tileset{"letters", {16, 16}, {.path = "letters.png", .size = {128, 64}}});
    TileId id = 0;
    for (const char* type : {"Negate", "Ignore", "NonEmpty", "Empty", "Other"})
        tileset->tiles.declare(id++).properties.set("MatchType", {std::string(type)});
    return tileset;
}

inline Cell make_cell(Map& map, char symbol, Flips flips = Flips::None) {
    if (map.tilesets().empty())
        map.add_tileset(make_symbol_tileset());
    return symbol == '.'
               ? Cell{}
               : map.cell({map.tilesets()[0], static_cast<TileId>(tile_symbols.find(symbol))}, flips);
}

struct TextLayer {
    std::string name;
    std::string rows;
    Properties properties;
};

inline Map make_text_map(const std::vector<TextLayer>& layers, Properties properties = {}) {
    const std::string& first = layers.front().rows;
    const auto width = static_cast<int>(std::min(first.find('/'), first.size()));
    Map map({{width, static_cast<int>(first.size() + 1) / (width + 1)}, {16, 16}});
    map.properties = std::move(properties);
    for (const TextLayer& text_layer : layers) {
        TileLayer& tiles =
            *map.add_layer({.name = text_layer.name, .properties = text_layer.properties}).tiles();
        for (int i = 0; i < static_cast<int>(text_layer.rows.size()); ++i)
            if (const char symbol = text_layer.rows[static_cast<std::size_t>(i)]; symbol != '/')
                tiles.set({i % (width + 1), i / (width + 1)}, make_cell(map, symbol));
    }
    return map;
}

inline std::string format_rows(const Map& map, std::string_view name) {
    const Layer* layer = map.find_layer(name);
    if (!layer)
        return "no layer";
    std::string rows;
    for (int y = 0; y < map.layout.size.height; ++y) {
        rows += y > 0 ? "/" : "";
        for (int x = 0; x < map.layout.size.width; ++x) {
            const TileRef& tile = map.tile(layer->tiles()->at({x, y}));
            rows += tile ? tile_symbols[tile.id] : '.';
        }
    }
    return rows;
}

} // namespace tz::test
