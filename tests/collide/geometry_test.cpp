#include "collide/reference.hpp"

#include <map>

namespace tz::test {
namespace {

constexpr Rect everywhere = Rect{}.grown(1e6);

std::vector<ChunkGeometry> copy_chunks(const std::vector<const ChunkGeometry*>& chunks) {
    std::vector<ChunkGeometry> copies;
    copies.reserve(chunks.size());
    for (const ChunkGeometry* chunk : chunks)
        copies.push_back(*chunk);
    return copies;
}

std::vector<ChunkGeometry> build_geometry(const Map& map, GeometryForm form) {
    Colliders colliders(map, make_tile_and_object_options());
    return copy_chunks(CollisionGeometry({form}).update(colliders).added);
}

using Edges = std::vector<std::pair<Vec2, Vec2>>;

Edges list_solid_edges(const std::vector<Outline>& outlines) {
    Edges edges;
    for (const Outline& outline : outlines) {
        const std::size_t count = outline.points.size();
        for (std::size_t i = outline.closed ? 0 : 1; i < count; ++i)
            if (outline.surface.type == CollisionType::Solid)
                edges.emplace_back(outline.points[(i + count - 1) % count], outline.points[i]);
    }
    return edges;
}

double compute_enclosed_area(const Edges& edges) {
    double area = 0;
    for (const auto& [from, to] : edges)
        area += cross(from, to) / 2;
    return area;
}

double compute_covered_width(const std::vector<Polygon>& polygons, double y) {
    std::vector<std::pair<double, double>> spans;
    for (const Polygon& polygon : polygons) {
        std::vector<double> fractions = find_crossings(polygon, {-1024, y}, {2048, 0});
        std::ranges::sort(fractions);
        for (std::size_t i = 1; i < fractions.size(); i += 2)
            spans.emplace_back(fractions[i - 1] * 2048, fractions[i] * 2048);
    }
    std::ranges::sort(spans);
    double width = 0;
    double covered_end = 0;
    for (const auto& [from, to] : spans) {
        width += std::max(0.0, to - std::max(from, covered_end));
        covered_end = std::max(covered_end, to);
    }
    return width;
}

TEST(Outlines, MergeCollinearEdgesAndWindHolesCounterclockwise) {
    const Map map = make_ascii_map({"#B#", "B #", "##B"});
    Colliders colliders(map);
    std::vector<Outline> outlines = outlines_in(colliders, everywhere);
    ASSERT_EQ(outlines.size(), 2U);
    std::ranges::sort(outlines, {},
                      [](const Outline& outline) { return compute_signed_area(outline.points); });
    EXPECT_EQ(compute_signed_area(outlines[0].points), -16 * 16);
    EXPECT_EQ(compute_signed_area(outlines[1].points), 48 * 48);
    for (const Outline& outline : outlines)
        EXPECT_TRUE(outline.closed && outline.points.size() == 4);
}

TEST(Outlines, RunStraightOverAPointWhereSolidsTouch) {
    Map map = make_ascii_map({"  "});
    get_ground_layer(map).fill({0, 0, 2, 1}, make_ascii_cell(map, '/', Flips::Vertical));
    const Edges edges = list_solid_edges(build_geometry(map, GeometryForm::Outlines).at(0).outlines);
    EXPECT_EQ(std::ranges::count(edges, std::pair(Vec2{0, 0}, Vec2{32, 0})), 1);
}

TEST(Outlines, HaveAdjacentPointsAcrossAChunkBorder) {
    Map map = make_empty_map({{64, 4}, {16, 16}});
    get_ground_layer(map).fill({30, 2, 3, 1}, make_ascii_cell(map, '#'));
    get_ground_layer(map).set({32, 1}, make_ascii_cell(map, '/'));
    const Outline west = build_geometry(map, GeometryForm::Outlines).at(0).outlines.at(0);
    EXPECT_EQ(west.points, (Polygon{{512, 48}, {480, 48}, {480, 32}, {512, 32}}));
    EXPECT_EQ(west.before, (Vec2{520, 48}));
    EXPECT_EQ(west.after, (Vec2{520, 24}));
}

TEST(Outlines, JoinPolylinesAndKeepThemOpen) {
    Map map = make_ascii_map({"|", "|", "|"});
    get_ground_layer(map).set({0, 1}, make_ascii_cell(map, '|', Flips::Vertical));
    const std::vector<Outline> outlines = build_geometry(map, GeometryForm::Convex).at(0).outlines;
    ASSERT_EQ(outlines.size(), 1U);
    EXPECT_EQ(outlines[0].points, (Polygon{{8, 0}, {8, 48}}));
    EXPECT_TRUE(outlines[0].two_sided && !outlines[0].closed);
}

TEST(Geometry, NeverMergesStackedPlatformsOrCategories) {
    Map map = make_ascii_map({"PP ##", "PP ##"});
    map.add_layer({.properties = {{"category", {2}}}}).tiles()->set({5, 0}, make_ascii_cell(map, '#'));
    const ChunkGeometry chunk = build_geometry(map, GeometryForm::Rectangles).at(0);
    std::vector<Rect> rects;
    std::ranges::transform(chunk.rectangles, std::back_inserter(rects), &MergedRect::rect);
    EXPECT_EQ(rects, (std::vector<Rect>{{0, 0, 32, 16}, {0, 16, 32, 16}, {48, 0, 32, 32}, {80, 0, 16, 16}}));
    const std::vector<Outline> outlines = build_geometry(map, GeometryForm::Outlines).at(0).outlines;
    ASSERT_EQ(outlines.size(), 4U);
    EXPECT_EQ(outlines[1].points, (Polygon{{0, 16}, {32, 16}}));
}

TEST(Geometry, ReportsUnmergedShapesWithTheirCells) {
    const std::vector<UnmergedShape> shapes =
        build_geometry(make_ascii_map({"##L"}), GeometryForm::Shapes).at(0).shapes;
    ASSERT_EQ(shapes.size(), 3U);
    EXPECT_EQ(shapes[1].cell, (Point{1, 0}));
    EXPECT_EQ(compute_bounds(shapes[1].points), (Rect{16, 0, 16, 16}));
    EXPECT_EQ(shapes[2].points.size(), 6U);
}

TEST(Outlines, EncloseTheSameAreaAsTheShapes) {
    check_with_random_maps([](const Map& map, TestRandom& random) {
        const std::vector<Polygon> solids = list_solids(map);
        Colliders colliders(map, make_tile_and_object_options());
        const std::vector<Outline> outlines = outlines_in(colliders, everywhere);
        const Edges edges = list_solid_edges(outlines);
        for (const Outline& outline : outlines)
            RC_ASSERT(outline.closed || (outline.before && outline.after) ||
                      outline.surface.type != CollisionType::Solid);

        // Equal widths at every height make equal areas.
        const Rect area = get_random_map_area(map);
        for (int i = 0; i < 40; ++i) {
            const double y = random.between(area.y - 30, area.bottom() + 30);
            double width = 0;
            for (const auto& [from, to] : edges)
                if ((from.y < y) != (to.y < y))
                    width += (from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y)) *
                             (to.y > from.y ? 1 : -1);
            RC_ASSERT(std::abs(width - compute_covered_width(solids, y)) < 1e-5);
        }
        for (int i = 0; i < 20 && !edges.empty(); ++i) {
            const auto [from, to] = random.pick(edges);
            const Vec2 point = from + (to - from) * random.between(0.1, 0.9);
            const Vec2 outward = Vec2{to.y - from.y, from.x - to.x} / length(to - from) * 1e-7;
            RC_ASSERT(is_solid_at(solids, point - outward) && !is_solid_at(solids, point + outward));
        }
    });
}

TEST(Outlines, OfFullCellsEncloseExactlyThoseCells) {
    check_with_random_seeds([](TestRandom& random) {
        Map map = make_empty_map(random.layout({}));
        fill_randomly(map, get_ground_layer(map), {-3, 25, 12, 12}, " ##", random);
        Colliders colliders(map);
        const double expected = list_solids(map).size() * compute_signed_area(Grid(map.layout).outline({}));
        RC_ASSERT(std::abs(compute_enclosed_area(list_solid_edges(outlines_in(colliders, everywhere))) -
                           expected) < 1e-5);
    });
}

TEST(Geometry, ConvexPiecesCoverTheShapes) {
    check_with_random_maps([](const Map& map, TestRandom& random) {
        std::vector<Polygon> pieces;
        for (const ChunkGeometry& chunk : build_geometry(map, GeometryForm::Convex))
            for (const ConvexPiece& piece : chunk.pieces)
                if (piece.surface.type == CollisionType::Solid)
                    pieces.emplace_back(piece.points.begin(), piece.points.end());
        for (const Polygon& p : pieces) {
            RC_ASSERT(p.size() >= 3U);
            for (std::size_t i = 0, n = p.size(); i < n; ++i)
                RC_ASSERT(cross(p[(i + 1) % n] - p[i], p[(i + 2) % n] - p[i]) > 0);
        }
        const std::vector<Polygon> solids = list_solids(map);
        for (int i = 0; i < 20; ++i) {
            const double y = random.point_in(get_random_map_area(map)).y;
            RC_ASSERT(std::abs(compute_covered_width(pieces, y) - compute_covered_width(solids, y)) < 1e-5);
        }
    });
}

void edit_randomly(Map& map, TestRandom& random) {
    ObjectLayer& objects = *map.layers.back().objects();
    const Object object = make_random_object(Grid(map.layout), get_random_map_area(map), random);
    const int variant = random.below(16);
    if (variant == 0)
        map.add_object(objects, object);
    else if (variant == 1 && !objects.empty())
        objects.remove(random.below(objects.size()));
    else if (variant == 2 && !objects.empty())
        objects.edit(random.below(objects.size()), [&](Object& old) { old.position = object.position; });
    else if (variant == 3)
        map.layers[random.below(3)].style.offset = random.point_in({-20, -20, 40, 40});
    else if (variant == 4)
        std::swap(map.layers[0], map.layers[1]);
    else if (variant == 5)
        map = Map(map);
    else if (variant == 6)
        map.layers[0].properties.set("category", {1 + random.below(2)});
    else if (variant == 7)
        map.layers[0].content = *map.layers[1].tiles();
    else
        fill_randomly(map, get_ground_layer(map),
                      {random.below(70) - 35, random.below(4) - 2, 1 + random.below(3), 1}, "  ##/P|o",
                      random);
}

TEST(Geometry, AfterRandomEditsEqualsARebuild) {
    check_with_random_maps([](Map& map, TestRandom& random) {
        const auto form = static_cast<GeometryForm>(random.below(4));
        Colliders colliders(map, make_tile_and_object_options());
        CollisionGeometry geometry({form});
        std::map<std::pair<int, int>, ChunkGeometry> reported;
        for (int iteration = 0; iteration < 6; ++iteration) {
            for (int i = random.below(4); i > 0; --i)
                edit_randomly(map, random);
            const GeometryChanges changes = geometry.update(colliders);
            for (const ChunkGeometry& chunk : changes.removed)
                RC_ASSERT(reported.extract({chunk.chunk.y, chunk.chunk.x}).mapped() == chunk);
            for (const ChunkGeometry* chunk : changes.added)
                RC_ASSERT(reported.emplace(std::pair(chunk->chunk.y, chunk->chunk.x), *chunk).second);
            const std::vector<ChunkGeometry> rebuilt = build_geometry(map, form);
            RC_ASSERT(copy_chunks(geometry.chunks()) == rebuilt);
            RC_ASSERT(std::ranges::equal(reported, rebuilt,
                                         [](const auto& a, const auto& b) { return a.second == b; }));
        }
    });
}

Map make_striped_map() {
    Map map = make_empty_map({{256, 256}, {16, 16}});
    for (int y = 4; y < 256; y += 8)
        get_ground_layer(map).fill({0, y, 256, 1}, make_ascii_cell(map, '#'));
    return map;
}

TEST(Geometry, ReportsOnlyTheEditedChunk) {
    Map map = make_striped_map();
    Colliders colliders(map);
    CollisionGeometry geometry;
    EXPECT_EQ(geometry.update(colliders).added.size(), 64U);
    get_ground_layer(map).set({40, 68}, {});
    const GeometryChanges changes = geometry.update(colliders);
    ASSERT_EQ(changes.added.size(), 1U);
    EXPECT_EQ(changes.added[0]->chunk, (Point{1, 2}));
    EXPECT_EQ(changes.removed.size(), 1U);

    const Map copy = map;
    colliders.set_map(copy);
    map = {};
    EXPECT_TRUE(geometry.update(colliders).added.empty());
    EXPECT_EQ(overlaps(colliders, Vec2{8, 72}).at(0).layer, &copy.layers[0]);
}

TEST(Colliders, SyncWithAReplacedTilesetAndRemovedLayers) {
    Map map = make_ascii_map({"."});
    Colliders colliders(map);
    EXPECT_TRUE(overlaps(colliders, Vec2{8, 8}).empty());
    const std::shared_ptr<Tileset> changed = make_ascii_tileset();
    changed->tiles.declare('.').properties.set("collision", {true});
    map.replace_tileset(*map.tilesets()[0], changed);
    EXPECT_EQ(overlaps(colliders, Vec2{8, 8}).size(), 1U);
    map.layers.clear();
    EXPECT_TRUE(overlaps(colliders, Vec2{8, 8}).empty());
}

TEST(Colliders, AreBuiltLazilyAndFreedOutsideTheFocus) {
    const Map map = make_striped_map();
    Colliders colliders(map);
    EXPECT_TRUE(cast_ray(colliders, {100, 10}, {0, 100}));
    EXPECT_EQ(colliders.built_chunk_count(), 1U);

    CollisionGeometry geometry;
    colliders.set_focus(std::array{Rect{600, 600, 600, 100}});
    EXPECT_EQ(geometry.update(colliders).added.size(), 2U);
    EXPECT_EQ(colliders.built_chunk_count(), 2U);
    colliders.set_focus(std::array{Rect{1100, 600, 600, 100}});
    const GeometryChanges changes = geometry.update(colliders);
    EXPECT_EQ(changes.removed.at(0).chunk, (Point{1, 1}));
    EXPECT_EQ(changes.added.at(0)->chunk, (Point{3, 1}));
    EXPECT_EQ(colliders.built_chunk_count(), 2U);
    EXPECT_TRUE(cast_ray(colliders, {100, 10}, {0, 100})) << "queries elsewhere are still answered";
    colliders.clear_focus();
    EXPECT_EQ(geometry.update(colliders).added.size(), 62U);
}

TEST(Colliders, HandleDistantTiles) {
    Map map = make_empty_map({.tile_size{16, 16}, .infinite = true});
    for (const int at : {-100'000'000, 100'000'000})
        get_ground_layer(map).set({at + 1, at + 1}, make_ascii_cell(map, '#'));
    EXPECT_EQ(build_geometry(map, GeometryForm::Outlines).size(), 2U);
    Colliders colliders(map);
    EXPECT_EQ(cast_ray(colliders, {24, 20}, {2e9, 2e9})->collider.cell, (Point{100'000'001, 100'000'001}));
}

} // namespace
} // namespace tz::test
