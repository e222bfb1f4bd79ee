#pragma once

/// Small maps for the tests of collision and paths.

#include <terrazzo/model/map.hpp>

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <random>

namespace tz::test {

inline Object make_box_shape(const Rect& rect, Shape shape = Shape::Rectangle) {
    return {.shape = shape, .position = rect.position(), .size = rect.size()};
}

inline Object make_polygon_shape(std::vector<Vec2> points, Shape shape = Shape::Polygon) {
    return {.shape = shape, .points = std::move(points)};
}

inline Properties make_string_property(std::string name, std::string text) {
    return {{std::move(name), {std::move(text)}}};
}

inline void set_shapes(Tile& tile, std::vector<Object> shapes) {
    tile.collision = std::make_shared<Layer>(Layer{.content = ObjectLayer(std::move(shapes))});
}

/// Tiles of 16 pixels, whose ids are the characters that `make_ascii_map` takes:
///   # marked solid      B a full box as a shape   = a thin platform    P marked platform
///   / and \ 45° slopes  a and b a 1:2 slope       s a slope of 63°      _ a step 4 high
///   L a concave shape   o a circle                | a polyline          H a ladder
///   . cost 1            2, 3 costs                r cost 0.5
inline std::shared_ptr<Tileset> make_ascii_tileset() {
    auto tiles = std::make_shared<Tileset>(Tileset{.name = "drawing", .tile_size = {16, 16}});
    tiles->image = {.path = "drawing.png", .size = {256, 128}};
    const auto tile = [&](char id) -> Tile& { return tiles->tiles.declare(id); };
    tile('#').properties = make_string_property("collision", "solid");
    tile('P').properties = make_string_property("collision", "platform");
    tile('=').properties = make_string_property("collision", "platform");
    set_shapes(tile('B'), {make_box_shape({0, 0, 16, 16})});
    set_shapes(tile('='), {make_box_shape({0, 0, 16, 4})});
    set_shapes(tile('_'), {make_box_shape({0, 12, 16, 4})});
    set_shapes(tile('/'), {make_polygon_shape({{0, 16}, {16, 0}, {16, 16}})});
    set_shapes(tile('\\'), {make_polygon_shape({{0, 0}, {0, 16}, {16, 16}})});
    set_shapes(tile('a'), {make_polygon_shape({{0, 16}, {16, 8}, {16, 16}})});
    set_shapes(tile('b'), {make_polygon_shape({{0, 8}, {16, 0}, {16, 16}, {0, 16}})});
    set_shapes(tile('s'), {make_polygon_shape({{8, 16}, {16, 0}, {16, 16}})});
    set_shapes(tile('L'), {make_polygon_shape({{0, 0}, {5, 0}, {5, 11}, {16, 11}, {16, 16}, {0, 16}})});
    set_shapes(tile('o'), {make_box_shape({0, 0, 16, 16}, Shape::Ellipse)});
    set_shapes(tile('|'), {make_polygon_shape({{8, 0}, {8, 16}}, Shape::Polyline)});
    tile('H').class_name = "Ladder";
    tile('2').properties.set("cost", {2});
    tile('3').properties.set("cost", {3.0});
    tile('r').properties.set("cost", {0.5});
    return tiles;
}

inline Cell make_ascii_cell(Map& map, char id, Flips flips = Flips::None) {
    return id == ' ' ? Cell{} : map.cell({map.tilesets().front(), static_cast<TileId>(id)}, flips);
}

inline TileLayer& get_ground_layer(Map& map) {
    return *map.layers.front().tiles();
}

/// A map with one empty layer, "Ground".
inline Map make_empty_map(const Layout& layout) {
    Map map(layout);
    map.add_tileset(make_ascii_tileset());
    map.add_layer({.name = "Ground"});
    return map;
}

inline Map make_ascii_map(const std::vector<std::string>& rows) {
    Map map =
        make_empty_map({{static_cast<int>(rows.back().size()), static_cast<int>(rows.size())}, {16, 16}});
    for (int y = 0; y < std::ssize(rows); ++y)
        for (int x = 0; x < std::ssize(rows[y]); ++x)
            get_ground_layer(map).set({x, y}, make_ascii_cell(map, rows[y][x]));
    return map;
}

/// All five orientations, the staggered ones each way.
inline std::vector<Layout> list_layouts(Size size) {
    std::vector<Layout> layouts{
        {size, {16, 16}},
        {size, {32, 16}, Orientation::Isometric},
        {.size = size, .tile_size = {16, 16}, .orientation = Orientation::Oblique, .skew = {5, 2}}};
    for (const Orientation orientation : {Orientation::Staggered, Orientation::Hexagonal})
        for (const StaggerAxis axis : {StaggerAxis::X, StaggerAxis::Y})
            for (const StaggerIndex index : {StaggerIndex::Odd, StaggerIndex::Even})
                layouts.push_back(
                    {size, {20, 16}, orientation, false, RenderOrder::RightDown, axis, index, 6});
    return layouts;
}

class TestRandom {
public:
    explicit TestRandom(std::uint32_t seed) : engine_(seed) {}

    int below(std::size_t count) { return static_cast<int>(engine_() % count); }
    double between(double low, double high) { return low + (high - low) * (engine_() / 4294967296.0); }
    Point cell_in(const IntRect& area) { return {area.x + below(area.width), area.y + below(area.height)}; }
    Vec2 point_in(const Rect& area) {
        return {between(area.x, area.right()), between(area.y, area.bottom())};
    }
    Flips flips() { return static_cast<Flips>(below(16)); }
    /// Orthogonal half of the time.
    Layout layout(Size size) { return below(2) == 0 ? list_layouts(size).front() : pick(list_layouts(size)); }
    template <class Items>
    typename Items::value_type pick(const Items& items) {
        return items[below(items.size())];
    }

private:
    std::mt19937 engine_;
};

/// Sets each cell of an area to one of the characters, flipped at random.
inline void fill_randomly(Map& map, TileLayer& layer, const IntRect& area, std::string_view ids,
                          TestRandom& random) {
    for (int y = area.y; y < area.bottom(); ++y)
        for (int x = area.x; x < area.right(); ++x) {
            const char id = random.pick(ids);
            layer.set({x, y}, make_ascii_cell(map, id, random.flips()));
        }
}

/// Checks a property, which asserts with RC_ASSERT, for many seeds.
inline void check_with_random_seeds(const std::function<void(TestRandom&)>& property) {
    EXPECT_TRUE(rc::check([&] {
        TestRandom random(*rc::gen::noShrink(rc::gen::resize(100, rc::gen::arbitrary<std::uint32_t>())));
        property(random);
    }));
}

} // namespace tz::test
