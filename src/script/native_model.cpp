#include "marshal.hpp"

#include <terrazzo/rules/automap.hpp>
#include <terrazzo/rules/terrain.hpp>

#include <format>

namespace tz::script {
namespace {

using Cells = std::shared_ptr<TileLayer>;
using SharedTileset = std::shared_ptr<const Tileset>;

struct TerrainStroke {
    Point cell;
    WangPlace wang_index = WangPlace::Top;
    Terrain terrain = Terrain::None;
    bool shared = false;
};

struct PaintedMap {
    Map map;
    IntRect changed;
};

} // namespace

TZ_FIELDS(TerrainStroke, TZ_FIELD(cell), TZ_FIELD(wang_index), TZ_FIELD(terrain), TZ_FIELD(shared));
TZ_FIELDS(TerrainOptions, TZ_FIELD(seed), TZ_FIELD(corrections), TZ_FIELD(erasing));
TZ_FIELDS(PaintedMap, TZ_FIELD(map), TZ_FIELD(changed));

namespace {

template <class T>
T make_default() {
    return {};
}

Layer make_default_layer(int kind) {
    const std::array<decltype(Layer::content), 4> kinds{TileLayer{}, ObjectLayer{}, ImageLayer{},
                                                        GroupLayer{}};
    return {.content = kinds.at(static_cast<std::size_t>(kind))};
}

Point check_cell(Point cell) {
    if (!IntRect{}.grown(TileLayer::max_cell).contains(cell))
        throw std::runtime_error(std::format("The cell ({}, {}) is too far from the origin; the limit is {}",
                                             cell.x, cell.y, TileLayer::max_cell));
    return cell;
}

/// A cell is marshalled as its palette index times 16, plus its flips.
std::uint32_t get_cell_bits(const Cells& cells, int x, int y) {
    const Cell cell = cells->at({x, y});
    return cell.index() << 4 | static_cast<std::uint32_t>(cell.flips());
}

void set_cell_bits(const Cells& cells, int x, int y, std::uint32_t bits) {
    cells->set(check_cell({x, y}), {bits >> 4, static_cast<Flips>(bits & 15)});
}

Cells shift_cells(const Cells& cells, Point by, Size kept) {
    auto shifted = std::make_shared<TileLayer>();
    check_cell(by);
    cells->for_each_cell([&](Point position, Cell cell) {
        if (IntRect{0, 0, kept.width, kept.height}.contains(position + by))
            shifted->set(check_cell(position + by), cell);
    });
    return shifted;
}

std::vector<std::uint32_t> list_used_indices(const Cells& cells) {
    std::vector<bool> seen;
    std::vector<std::uint32_t> used;
    cells->for_each_cell([&](Point, Cell cell) {
        seen.resize(std::max<std::size_t>(seen.size(), cell.index() + 1));
        if (!seen[cell.index()])
            used.push_back(cell.index());
        seen[cell.index()] = true;
    });
    return used;
}

/// Returns the horizontal runs of non-empty cells, split at chunk boundaries.
std::vector<IntRect> list_filled_runs(const Cells& cells) {
    std::vector<IntRect> runs;
    cells->for_each_cell([&](Point position, Cell) {
        if (!runs.empty() && runs.back().y == position.y && runs.back().right() == position.x)
            ++runs.back().width;
        else
            runs.push_back({position.x, position.y, 1, 1});
    });
    return runs;
}

template <Vec2 (Grid::*Conversion)(Vec2) const>
Vec2 convert_point(const Layout& layout, Vec2 point) {
    return (Grid(layout).*Conversion)(point);
}

Size get_atlas_size(const Tileset& tileset) {
    return tileset.atlas_size();
}

TerrainSet make_terrain_set(const SharedTileset& tileset, std::size_t index) {
    if (!tileset || index >= tileset->wang_sets.size())
        throw std::runtime_error("The Wang set is not part of a tileset");
    return TerrainSet(tileset, index);
}

WangType get_terrain_type(const SharedTileset& tileset, std::size_t index, Terrain terrain) {
    return make_terrain_set(tileset, index).type_of(terrain);
}

/// Paints the map's only layer.
PaintedMap paint_terrain(Map map, const SharedTileset& tileset, std::size_t index,
                         const std::vector<TerrainStroke>& strokes, const TerrainOptions& options) {
    const TerrainSet set = make_terrain_set(tileset, index);
    TerrainBrush brush(set, map.layout);
    for (const auto& [cell, wang_index, terrain, shared] : strokes) {
        if (static_cast<std::size_t>(terrain) > set.wang_set().colors.size() ||
            wang_index > WangPlace::TopLeft)
            throw std::runtime_error("Invalid color or index");
        (brush.*(shared ? &TerrainBrush::paint : &TerrainBrush::paint_inside))(check_cell(cell), wang_index,
                                                                               terrain);
    }
    const IntRect changed = brush.apply(map, std::get<TileLayer>(map.layers.at(0).content), options).changed;
    return {std::move(map), changed};
}

/// Without `areas`, the whole map.
Map run_automap(Host& host, Map map, const std::string& rules_path,
                const std::optional<std::vector<IntRect>>& areas) {
    const auto path =
        rules_path.empty() ? rules_path_for(map, host.loader) : native_path(host.resolve(rules_path));
    Result<RuleSet> loaded = load_rules(path, host.loader);
    // Otherwise a script would save a map to which only some of the rules were applied.
    if (const auto first_error = std::ranges::find(loaded.warnings(), Severity::Error, &Diagnostic::severity);
        first_error != loaded.warnings().end())
        throw std::runtime_error(first_error->text());
    const RuleSet rules = host.unwrap(std::move(loaded));
    const AutomapOptions options{.limits = host.options.load.limits};
    if (!areas)
        host.unwrap(rules.apply(map, options));
    for (const IntRect& area : areas.value_or(std::vector<IntRect>{}))
        host.unwrap(rules.apply_around(map, {area}, options));
    return map;
}

Project get_project(Host& host) {
    return host.options.load.project ? *host.options.load.project : Project{};
}

/// QuickJS, like Qt's engine, stores an integral number as an int or a float, which determines a property's
/// type.
double as_float(double value) {
    return value;
}
bool is_int32(const JsValue& value) {
    return JS_VALUE_GET_TAG(value.get()) == JS_TAG_INT;
}

} // namespace

std::vector<NativeFunction> list_model_natives() {
    return {
        native<make_default<Map>>("blankMap"),
        native<make_default<Tileset>>("blankTileset"),
        native<make_default<Tile>>("blankTile"),
        native<make_default<Object>>("blankObject"),
        native<make_default<Text>>("blankText"),
        native<make_default<WangSet>>("blankWangSet"),
        native<make_default<WangColor>>("blankWangColor"),
        native<make_default<ClassType>>("blankClass"),
        native<make_default<EnumType>>("blankEnum"),
        native<make_default_layer>("blankLayer"),
        native<get_cell_bits>("cell"),
        native<set_cell_bits>("setCell"),
        native<shift_cells>("shiftedCells"),
        native<list_used_indices>("indexesUsed"),
        native<list_filled_runs>("filledRuns"),
        native<convert_point<&Grid::cell_to_map>>("tileToScreen"),
        native<convert_point<&Grid::map_to_cell>>("screenToTile"),
        native<convert_point<&Grid::object_to_map>>("pixelToScreen"),
        native<convert_point<&Grid::map_to_object>>("screenToPixel"),
        native<convert_point<&Grid::cell_to_object>>("tileToPixel"),
        native<convert_point<&Grid::object_to_cell>>("pixelToTile"),
        native<get_atlas_size>("atlasSize"),
        native<get_terrain_type>("terrainType"),
        native<paint_terrain>("paintTerrain"),
        native<run_automap>("automapped"),
        native<get_project>("project"),
        native<as_float>("asFloat"),
        native<is_int32>("isInt32"),
    };
}

} // namespace tz::script
