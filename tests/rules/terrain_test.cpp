#include <terrazzo/rules/terrain.hpp>

#include <gmock/gmock.h>
#include <rapidcheck.h>

#include <map>
#include <set>

namespace tz::test {
namespace {

constexpr Terrain grass{1};
constexpr Terrain sand{2};
constexpr Terrain water{3};

/// Returns a set with every combination of `colors` terrains at the indices that `type` uses.
std::shared_ptr<Tileset> make_complete_set(WangType type, int colors) {
    auto tileset =
        std::make_shared<Tileset>(Tileset{"terrain", {16, 16}, {.path = "t.png", .size = {512, 512}}});
    WangSet& set = tileset->wang_sets.emplace_back(WangSet{.name = "land", .type = type});
    set.colors.resize(static_cast<std::size_t>(colors));
    for (int id = 0;; ++id) {
        WangId wang{};
        int digits = id;
        for (std::size_t wang_index = type == WangType::Corner ? 1 : 0; wang_index < 8;
             wang_index += type == WangType::Mixed ? 1 : 2) {
            wang[wang_index] = static_cast<std::uint8_t>(digits % colors + 1);
            digits /= colors;
        }
        if (digits > 0)
            return tileset;
        set.tiles.push_back({static_cast<TileId>(id), wang});
    }
}

struct TerrainFixture {
    TerrainFixture(std::shared_ptr<const Tileset> tileset, const Layout& layout = {{8, 8}, {16, 16}})
        : set(std::move(tileset)), map(layout), layer(*map.add_layer({}).tiles()), brush(set, layout) {}

    Painted fill(std::vector<Terrain> terrains, const TerrainOptions& options = {}) {
        terrains.resize(static_cast<std::size_t>(map.layout.size.area()), grass);
        return fill_terrain(map, layer, set, {0, 0, map.layout.size.width, map.layout.size.height}, terrains,
                            options);
    }
    WangId at(Point cell) const { return set.terrains_of(map, layer.at(cell)); }

    /// Compares corners and edges by screen position, independently of the library's neighbor functions.
    bool is_seamless() const {
        Layout diamonds = map.layout;
        diamonds.hex_side = 0;
        const Grid grid(diamonds);
        std::map<std::pair<double, double>, std::set<int>> seen;
        layer.for_each_cell([&](Point cell, Cell) {
            const Few<Vec2> outline = grid.outline(cell);
            for (std::size_t wang_index = 0; wang_index < 8; ++wang_index) {
                const Vec2 point = outline[(wang_index + 1) / 2 % 4] + outline[(wang_index / 2 + 1) % 4];
                seen[{point.x, point.y}].insert(at(cell)[wang_index]);
            }
        });
        return std::ranges::all_of(seen, [](const auto& entry) { return entry.second.size() == 1; });
    }

    TerrainSet set;
    Map map;
    TileLayer& layer;
    TerrainBrush brush;
};

TerrainFixture generate_fixture() {
    const auto type = static_cast<WangType>(*rc::gen::inRange(0, 3));
    Layout layout{{6, 6}, {16, 16}, static_cast<Orientation>(*rc::gen::element(0, 1, 2, 3))};
    layout.stagger_axis = static_cast<StaggerAxis>(*rc::gen::element(0, 1));
    layout.stagger_index = static_cast<StaggerIndex>(*rc::gen::element(0, 1));
    layout.hex_side = 8;
    return {make_complete_set(type, type == WangType::Mixed ? 2 : 3), layout};
}

Terrain generate_terrain(const TerrainFixture& fixture) {
    return static_cast<Terrain>(*rc::gen::inRange<std::size_t>(0, fixture.set.wang_set().colors.size()) + 1);
}

TEST(Terrain, ACompleteSetAlwaysMatchesItsNeighbors) {
    EXPECT_TRUE(rc::check([](std::uint64_t seed, bool corrections) {
        TerrainFixture fixture = generate_fixture();
        std::vector<Terrain> terrains(36);
        std::ranges::generate(terrains, [&] { return generate_terrain(fixture); });
        RC_ASSERT(fixture.fill(terrains, {seed}).unfit.empty());
        RC_ASSERT(fixture.is_seamless());
        for (int stroke = 0; stroke < 4; ++stroke) {
            const Point cell{*rc::gen::inRange(0, 6), *rc::gen::inRange(0, 6)};
            const auto wang_index = *rc::gen::inRange<std::size_t>(0, 8);
            const Terrain terrain = generate_terrain(fixture);
            if (stroke % 2)
                fixture.brush.paint_cell(cell, terrain);
            else
                fixture.brush.paint(cell, static_cast<WangPlace>(wang_index), terrain);
            RC_ASSERT(fixture.brush.apply(fixture.map, fixture.layer, {seed, corrections}).unfit.empty());
            RC_ASSERT(fixture.at(cell)[wang_index] == 0 ||
                      fixture.at(cell)[wang_index] == static_cast<int>(terrain));
            RC_ASSERT(fixture.is_seamless());
        }
        fixture.brush.scatter({1, 1, 4, 3});
        RC_ASSERT(fixture.brush.apply(fixture.map, fixture.layer, {seed, corrections}).unfit.empty());
        RC_ASSERT(fixture.is_seamless());
    }));
}

std::shared_ptr<Tileset> make_shore_set() {
    auto tileset = make_complete_set(WangType::Corner, 3);
    std::erase_if(tileset->wang_sets[0].tiles, [](const WangTile& tile) {
        return std::ranges::contains(tile.colors, 1) && std::ranges::contains(tile.colors, 3);
    });
    return tileset;
}

TEST(Terrain, CorrectionsPutSandBetweenWaterAndGrass) {
    TerrainFixture fixture(make_shore_set());
    fixture.fill({});
    fixture.brush.paint({4, 4}, WangPlace::TopLeft, water);
    const Painted painted = fixture.brush.apply(fixture.map, fixture.layer);
    EXPECT_TRUE(painted.unfit.empty());
    EXPECT_EQ(painted.changed, (IntRect{2, 2, 4, 4}));
    EXPECT_EQ(fixture.at({4, 4}), (WangId{0, 2, 0, 2, 0, 2, 0, 3}));
    EXPECT_TRUE(fixture.is_seamless());
}

TEST(Terrain, ReportsCellsWithoutAMatchingTile) {
    TerrainFixture fixture(make_shore_set());
    EXPECT_THAT(fixture.fill({grass, water}).unfit, ::testing::ElementsAre(Point{0, 0}, Point{1, 0}));
    EXPECT_TRUE(fixture.layer.at({0, 0}).empty());
    const Painted painted =
        fill_terrain(fixture.map, fixture.layer, fixture.set, {0, 0, 2, 1}, std::array{grass, water});
    EXPECT_EQ(painted.changed, (IntRect{1, 0, 1, 1}));
}

TEST(Terrain, UsesAllowedTransformations) {
    auto tileset = make_complete_set(WangType::Corner, 2);
    tileset->wang_sets[0].tiles = {{0, {0, 1, 0, 1, 0, 1, 0, 1}}, {1, {0, 2, 0, 1, 0, 1, 0, 1}}};
    tileset->transformations = {.rotate = true, .prefer_untransformed = true};
    TerrainFixture fixture(tileset);
    fixture.fill({});
    fixture.brush.paint({1, 1}, WangPlace::TopLeft, sand);
    EXPECT_TRUE(fixture.brush.apply(fixture.map, fixture.layer).unfit.empty());
    EXPECT_EQ(fixture.layer.at({0, 1}).flips(), Flips::None);
    EXPECT_EQ(fixture.layer.at({0, 0}).flips(), Flips::Horizontal | Flips::Diagonal);
    EXPECT_EQ(fixture.layer.at({1, 0}).flips(), Flips::Horizontal | Flips::Vertical);
    EXPECT_EQ(fixture.layer.at({5, 5}).flips(), Flips::None);
}

TEST(Terrain, PaintsAndErasesOnAnEmptyLayer) {
    auto tileset = make_complete_set(WangType::Corner, 2);
    for (WangTile& tile : tileset->wang_sets[0].tiles)
        std::ranges::replace(tile.colors, 2, 0);
    TerrainFixture fixture(tileset);
    fixture.brush.paint_cell({3, 3}, grass);
    fixture.brush.apply(fixture.map, fixture.layer);
    EXPECT_EQ(fixture.layer.bounds(), (IntRect{2, 2, 3, 3}));
    fixture.brush.paint_cell({3, 3}, Terrain::None);
    fixture.brush.apply(fixture.map, fixture.layer);
    EXPECT_TRUE(fixture.layer.bounds().empty());
}

TEST(Terrain, ChoosesByProbabilityAndSeed) {
    auto tileset = make_complete_set(WangType::Corner, 1);
    for (const auto& [id, probability] : {std::pair{1U, 3.0}, {2U, 0.0}}) {
        tileset->wang_sets[0].tiles.push_back({id, tileset->wang_sets[0].tiles[0].colors});
        tileset->tiles.declare(id).probability = probability;
    }
    const auto tiles = [&](std::uint64_t seed) {
        TerrainFixture fixture(tileset, {{64, 64}, {16, 16}});
        fixture.fill({}, {seed});
        std::string ids;
        for (int i = 0; i < 64 * 64; ++i)
            ids += std::to_string(fixture.map.tile(fixture.layer.at({i % 64, i / 64})).id);
        return ids;
    };
    EXPECT_NEAR(std::ranges::count(tiles(1), '1'), 3072, 120);
    EXPECT_EQ(std::ranges::count(tiles(1), '2'), 0);
    EXPECT_NE(tiles(1), tiles(2));
    // Computed with an independent SplitMix64. Every platform must produce this sequence.
    EXPECT_EQ(tiles(1).substr(0, 32), "11111100101001111110110011111110");
}

} // namespace
} // namespace tz::test
