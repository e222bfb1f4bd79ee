#include "support/layouts.hpp"

#include <gmock/gmock.h>

#include <map>

namespace tz::test {
namespace {

constexpr Cell stone(1, Flips::None);
constexpr Cell grass(2, Flips::Horizontal);

std::vector<Point> list_changes(const TileLayer& layer, const Revision& seen) {
    std::vector<Point> chunks;
    layer.for_each_change(seen, [&](Point chunk) { chunks.push_back(chunk); });
    return chunks;
}

TEST(TileLayer, AgreesWithAReferenceTableAfterAnyEdits) {
    EXPECT_TRUE(rc::check([] {
        TileLayer layer;
        std::map<std::pair<int, int>, Cell> table;
        for (int edit = 0; edit < 6; ++edit) {
            const IntRect area{generate_int(-40, 30), generate_int(-40, 30), generate_int(1, 40),
                               generate_int(1, 3)};
            const Cell cell(generate_int(0, 2), Flips::Vertical);
            if (edit % 2 == 0)
                layer.fill(area, cell);
            else
                layer.write(area, std::vector<Cell>(area.size().area(), cell));
            for (int i = 0; i < area.size().area(); ++i)
                table[{area.x + i % area.width, area.y + i / area.width}] = cell;
        }
        IntRect bounds;
        const IntRect all_cells{-40, -40, 110, 75};
        std::vector<Cell> copy(all_cells.size().area());
        layer.read(all_cells, copy);
        for (const auto& [position, cell] : table) {
            const auto [x, y] = position;
            RC_ASSERT(layer.at({x, y}) == cell);
            RC_ASSERT(copy[(y + 40) * 110 + x + 40] == cell);
            bounds = cell.empty() ? bounds : united(bounds, {x, y, 1, 1});
        }
        RC_ASSERT(layer.bounds() == bounds);
    }));
}

TEST(TileLayer, EmptyAreasAreNotStored) {
    TileLayer layer;
    layer.write({0, 0, 100, 100}, std::vector<Cell>(10'000));
    layer.set({-200'000'000, 5}, stone);
    layer.set({200'000'000, 5}, grass);
    EXPECT_EQ(layer.chunk_count(), 2U);
    EXPECT_EQ(layer.at({200'000'000, 5}), grass);
}

TEST(TileLayer, ClearedChunksAreFreedAndReported) {
    TileLayer layer;
    layer.fill({0, 0, 96, 1}, stone);
    const Revision seen = layer.revision();
    layer.fill({0, 0, 63, 1}, {});
    EXPECT_EQ(layer.chunk_count(), 2U);
    layer.set({63, 0}, {});
    EXPECT_EQ(layer.chunk({1, 0}), nullptr);
    EXPECT_EQ(layer.extent(), Chunk::area({2, 0}));
    EXPECT_THAT(list_changes(layer, seen), ::testing::UnorderedElementsAre(Point{0, 0}, Point{1, 0}));
    layer.fill(IntRect{}.grown(TileLayer::max_cell), {});
    EXPECT_EQ(layer.chunk_count(), 0U);
}

TEST(TileLayer, OnlyAReaderThatFallsFarBehindMustRebuild) {
    TileLayer layer;
    const Revision initial = layer.revision();
    for (int x = 1; x <= 5000; ++x) {
        const Revision seen = layer.revision();
        layer.set({x * Chunk::side, 0}, stone);
        layer.set({(x - 1) * Chunk::side, 0}, {});
        ASSERT_TRUE(seen.shares_log(layer.revision()));
        ASSERT_EQ(list_changes(layer, seen).size(), x == 1 ? 1U : 2U);
    }
    EXPECT_FALSE(initial.shares_log(layer.revision()));
    EXPECT_THAT(list_changes(layer, initial), ::testing::ElementsAre(Point{5000, 0}));
}

TEST(TileLayer, ReportsEachEditedChunkOnce) {
    TileLayer layer;
    layer.fill({0, 0, 96, 96}, stone);
    const Revision seen = layer.revision();
    layer.set({5, 5}, stone);
    EXPECT_EQ(layer.revision(), seen);

    layer.set({40, 0}, grass);
    layer.set({-1, -1}, grass);
    layer.set({41, 1}, grass);
    EXPECT_THAT(list_changes(layer, seen), ::testing::UnorderedElementsAre(Point{1, 0}, Point{-1, -1}));
    EXPECT_EQ(list_changes(layer, {}).size(), 10U);
}

TEST(TileLayer, ACopyIsIndependentButSharesUneditedChunks) {
    TileLayer layer;
    layer.fill({0, 0, 64, 1}, stone);
    TileLayer copy = layer;
    copy.set({0, 0}, grass);
    EXPECT_EQ(layer.at({0, 0}), stone);
    EXPECT_EQ(copy.chunk({1, 0}), layer.chunk({1, 0}));
}

TEST(TileLayer, AssignmentStartsANewLogAndAMoveDoesNot) {
    TileLayer layer;
    layer.set({0, 0}, stone);
    const Revision seen = layer.revision();
    TileLayer moved = std::move(layer);
    EXPECT_EQ(moved.revision(), seen);
    const TileLayer copy = moved;
    moved = copy;
    EXPECT_FALSE(moved.revision().shares_log(seen));
    EXPECT_EQ(list_changes(moved, seen).size(), 1U);
}

} // namespace
} // namespace tz::test
