#pragma once

/// A brute-force reference for what is solid, independent of the collide module, and a generator of maps.

#include "support/collision_maps.hpp"

#include <terrazzo/collide/geometry.hpp>
#include <terrazzo/collide/mover.hpp>
#include <terrazzo/grid/outline.hpp>
#include <terrazzo/grid/placement.hpp>

namespace tz::test {

using Polygon = std::vector<Vec2>;

/// The closed solids of a map of `make_ascii_tileset`, and the objects of its object layers.
inline std::vector<Polygon> list_solids(const Map& map) {
    const Grid grid(map.layout);
    std::vector<Polygon> solids;
    for (const Layer& layer : map.layers) {
        const auto add = [&](Polygon polygon, const Transform& transform) {
            std::ranges::transform(polygon, polygon.begin(), transform.moved(layer.style.offset));
            solids.push_back(std::move(polygon));
        };
        if (layer.objects()) {
            for (const Object& object : *layer.objects())
                add(compute_map_outline(grid, object), {});
            continue;
        }
        layer.tiles()->for_each_cell([&](Point position, Cell cell) {
            const TileRef& tile = map.tile(cell);
            const Few<Vec2> corners = grid.outline(position);
            if (tile.id == '#')
                add({corners.begin(), corners.end()}, {});
            else if (tile.id != '=' && tile.id != 'P')
                for (const Object& shape : *tile.data()->collision->objects())
                    add(compute_outline(shape),
                        compute_tile_transform(grid, compute_cell_tile_box(grid, tile, position), tile,
                                               cell.flips()) *
                            compute_collision_shape_transform(tile, shape));
        });
    }
    return solids;
}

inline double compute_signed_area(std::span<const Vec2> polygon) {
    double twice_area = 0;
    for (std::size_t i = 0; i < polygon.size(); ++i)
        twice_area += cross(polygon[i], polygon[(i + 1) % polygon.size()]);
    return twice_area / 2;
}

/// The fractions of a displacement at which it crosses the polygon's edges.
inline std::vector<double> find_crossings(const Polygon& polygon, Vec2 from, Vec2 displacement) {
    std::vector<double> fractions;
    for (std::size_t i = 0; i < polygon.size(); ++i) {
        const Vec2 edge = polygon[(i + 1) % polygon.size()] - polygon[i];
        const double t = cross(polygon[i] - from, edge) / cross(displacement, edge);
        const double u = cross(polygon[i] - from, displacement) / cross(displacement, edge);
        if (t >= 0 && t <= 1 && u >= 0 && u <= 1)
            fractions.push_back(t);
    }
    return fractions;
}

inline bool is_solid_at(const std::vector<Polygon>& solids, Vec2 point) {
    return std::ranges::any_of(solids, [&](const Polygon& solid) { return polygon_contains(solid, point); });
}

/// Returns whether `box` penetrates one of `solids` by more than a rounding error.
inline bool is_in_solid(const std::vector<Polygon>& solids, const Rect& box) {
    const Rect inner = box.grown(-1e-5);
    return std::ranges::any_of(solids, [&](const Polygon& solid) {
        const Vec2 far_corner = inner.position() + inner.size();
        return compute_bounds(solid).overlaps(inner) &&
               (inner.contains(solid.front()) || polygon_contains(solid, far_corner) ||
                !find_crossings(solid, inner.position(), {inner.width, 0}).empty() ||
                !find_crossings(solid, inner.position(), {0, inner.height}).empty() ||
                !find_crossings(solid, far_corner, {-inner.width, 0}).empty() ||
                !find_crossings(solid, far_corner, {0, -inner.height}).empty());
    });
}

inline CollisionOptions make_tile_and_object_options() {
    return {.rules = {{}, {.solids = Solids::Objects}}};
}

inline Object make_random_object(const Grid& grid, const Rect& area, TestRandom& random) {
    const Rect size{0, 0, random.between(2, 40), random.between(2, 40)};
    Object object = make_box_shape(
        size, random.pick(std::array{Shape::Rectangle, Shape::Ellipse, Shape::Capsule, Shape::Polygon}));
    for (int i = 0; object.shape == Shape::Polygon && i < 6; ++i)
        object.points.push_back(random.point_in(size)); // It may self-intersect.
    object.position = grid.map_to_object(random.point_in(area));
    object.rotation = random.below(2) == 0 ? 0 : random.between(0, 360);
    return object;
}

/// The cells that random maps fill: around the corner where four chunks meet.
inline constexpr IntRect random_map_cells{-4, -4, 8, 8};

inline Rect get_random_map_area(const Map& map) {
    return to_rect(Grid(map.layout).bounds(random_map_cells));
}

/// Adds a polyline around `area` to the last layer of `map`. It has no thickness, so it detects tunneling.
inline void add_fence(Map& map, const Rect& area) {
    Object fence = make_polygon_shape({}, Shape::Polyline);
    for (const std::size_t corner : {0, 1, 2, 3, 0})
        fence.points.push_back(Grid(map.layout).map_to_object(area.corners()[corner]));
    map.add_object(*map.layers.back().objects(), fence);
}

struct TileDescription {
    int layer_index = 0;
    Point cell;
    char id = '#';
    int flips = 0;
};

/// Two tile layers and an object layer of overlapping solids, in any orientation. RapidCheck shrinks a
/// failing map by removing tiles and objects, and by moving toward an orthogonal layout without flips or
/// offsets.
struct MapDescription {
    std::size_t layout_index = 0;
    Point second_layer_offset; ///< In tenths of a pixel.
    std::vector<TileDescription> tiles;
    std::vector<std::uint32_t> object_seeds;
};

inline std::ostream& operator<<(std::ostream& stream, const MapDescription& description) {
    stream << "layout " << description.layout_index << ", offset " << description.second_layer_offset.x << ' '
           << description.second_layer_offset.y;
    for (const TileDescription& tile : description.tiles)
        stream << "\nlayer " << tile.layer_index << " cell " << tile.cell.x << ' ' << tile.cell.y << " tile "
               << tile.id << " flips " << tile.flips;
    for (const std::uint32_t seed : description.object_seeds)
        stream << "\nobject seed " << seed;
    return stream;
}

inline Map build_map(const MapDescription& description) {
    Layout layout = list_layouts({})[description.layout_index];
    layout.infinite = true;
    Map map = make_empty_map(layout);
    map.add_layer({.name = "Second"}).style.offset = to_vec2(description.second_layer_offset) / 10;
    for (const TileDescription& tile : description.tiles)
        map.layers[tile.layer_index].tiles()->set(
            tile.cell, make_ascii_cell(map, tile.id, static_cast<Flips>(tile.flips)));
    Layer& objects = map.add_layer({.name = "Objects", .content = ObjectLayer{}});
    for (const std::uint32_t seed : description.object_seeds) {
        TestRandom random(seed);
        map.add_object(*objects.objects(),
                       make_random_object(Grid(layout), get_random_map_area(map), random));
    }
    return map;
}

inline rc::Gen<MapDescription> generate_map_description() {
    namespace gen = rc::gen;
    const auto generate_int = [](int min, int end) {
        return gen::resize(rc::kNominalSize, gen::inRange(min, end));
    };
    const auto generate_point = [&](int radius) {
        return gen::construct<Point>(generate_int(-radius, radius), generate_int(-radius, radius));
    };
    const auto tile =
        gen::construct<TileDescription>(gen::element(0, 0, 0, 1), generate_point(random_map_cells.right()),
                                        gen::elementOf(std::string("###BB//\\absL_o=")), generate_int(0, 16));
    const auto layout_index = gen::map(
        generate_int(0, 22), [](int value) { return static_cast<std::size_t>(std::max(0, value - 11)); });
    return gen::construct<MapDescription>(
        layout_index, gen::oneOf(gen::just(Point{}), generate_point(90)),
        gen::resize(80, gen::container<std::vector<TileDescription>>(tile)),
        gen::resize(3, gen::container<std::vector<std::uint32_t>>(
                           gen::cast<std::uint32_t>(generate_int(0, 1 << 20)))));
}

/// Checks `property`, which asserts with RC_ASSERT, on many shrinkable maps. `TestRandom` supplies its
/// queries.
inline void check_with_random_maps(const std::function<void(Map&, TestRandom&)>& property) {
    check_with_random_seeds([&](TestRandom& random) {
        Map map = build_map(*generate_map_description());
        property(map, random);
    });
}

} // namespace tz::test
