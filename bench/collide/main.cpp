/// Times are processor time on one thread, except in collide.threads. `--only=NAME` runs move, bodies,
/// threads, maps or edits.
///
/// collide.move: 10,000 boxes walk and fall for 120 frames on a generated level of slopes, ledges and
/// platforms, and reverse at walls. We call `move_box`; the baseline is a kinematic sweep on Box2D's tree and
/// `b2ShapeCast`, over the same outlines.
///
/// collide.bodies: 5,000 such boxes block each other, among 200 moving platforms. The baseline steps Box2D
/// bodies with fixed rotation, 8 and 3 iterations and its default continuous collision, since our actors do
/// not tunnel either.
///
/// collide.threads: the wall time of ray casts and moves on one `CollisionView`, on one thread over that on
/// two.
///
/// The next two use the maps with 1,000 tile shapes or more: the cells of a layer named "Collision" if there
/// is one, else the tiles' own shapes.
///
/// collide.ray: the nearest hit of 5,000 rays, up to 40 cells long, that start outside solids, on a
/// `CollisionView` against `b2World::RayCast` on the chains. collide.ray_with_sync casts on the `Colliders`,
/// which check the map for edits each time.
///
/// collide.build: from a loaded map to a Box2D world of polygons, against one polygon fixture for each tile
/// shape on one body. The baseline gets its shapes already placed and convex, and destruction is not timed.
/// collide.build_chains builds chains.
///
/// collide.edit_growth: one edit until the outlines are current, on a level of 4096×4096 over one of 256×256.
/// collide.object_growth: moving, removing and adding one object and querying it, among 100,000 over among
/// 1,000.

#include "collide.hpp"

#include <terrazzo/grid/outline.hpp>

#include <thread>

namespace tz::bench {
namespace {

CollisionOptions make_collision_options(const Map& map) {
    const std::string name = find_collision_layer_name(map);
    return {{{{name}, name.empty() ? Solids::ShapesOrMarkedCells : Solids::EveryCell}}};
}

/// One polygon for each tile shape: the shape itself if Box2D can take its hull, else eight of its points.
std::vector<std::vector<b2Vec2>> list_tile_polygons(const Map& map) {
    Colliders colliders(map, make_collision_options(map));
    CollisionGeometry geometry({GeometryForm::Shapes});
    std::vector<std::vector<b2Vec2>> polygons;
    for (const ChunkGeometry* chunk : geometry.update(colliders).added)
        for (const UnmergedShape& shape : chunk->shapes)
            if (const Rect box = compute_bounds(shape.points);
                shape.closed && std::min(box.width, box.height) >= 1) {
                std::vector<b2Vec2>& polygon = polygons.emplace_back();
                for (const Vec2 point : sample_evenly(shape.points, b2_maxPolygonVertices))
                    polygon.push_back(to_meters(point, 32));
            }
    return polygons;
}

double time_fixture_per_shape(const std::vector<std::vector<b2Vec2>>& polygons) {
    b2World world({0, 0});
    return measure_cpu_seconds([&] {
        const b2BodyDef definition;
        b2Body* body = world.CreateBody(&definition);
        for (const std::vector<b2Vec2>& polygon : polygons) {
            b2PolygonShape shape;
            shape.Set(polygon.data(), static_cast<int32>(polygon.size()));
            body->CreateFixture(&shape, 0);
        }
    });
}

double time_sync(const Map& map, Box2dSolids solids) {
    b2World world({0, 0});
    Box2dMap bodies(world, {.solids = solids});
    std::optional<Colliders> colliders;
    const CollisionOptions options = make_collision_options(map);
    return measure_cpu_seconds([&] { bodies.sync(colliders.emplace(map, options)); });
}

struct NearestHit : b2RayCastCallback {
    bool found = false;

    float ReportFixture(b2Fixture*, const b2Vec2&, const b2Vec2&,
                        float fraction) override { // NOLINT: Box2D's name
        found = true;
        return fraction;
    }
};

/// Returns the baseline's time over ours, on a view and with synchronization.
std::pair<double, double> compare_rays(const Map& map, const Arguments& arguments) {
    Colliders colliders(map, make_collision_options(map));
    b2World world({0, 0});
    Box2dMap bodies(world);
    bodies.sync(colliders);
    std::mt19937 random(1);
    std::vector<std::pair<Vec2, Vec2>> rays;
    const Rect area = to_rect(picture_bounds(map)).grown(1);
    while (rays.size() < 5000) {
        const Vec2 from = make_random_point(area, random);
        const Vec2 polar = make_random_point({0, 1, 360, 39}, random);
        if (overlaps(colliders, from).empty())
            rays.emplace_back(from,
                              Transform::rotation(polar.x).x_axis * polar.y * map.layout.tile_size.height);
    }
    int our_hit_count = 0;
    int baseline_hit_count = 0;
    const auto time_casts = [&](const CollisionSpace& space) {
        return measure_min_cpu_seconds(5, [&] {
            our_hit_count = 0;
            for (const auto& [from, displacement] : rays)
                our_hit_count += cast_ray(space, from, displacement) ? 1 : 0;
        });
    };
    const double sync_seconds = time_casts(colliders);
    const double view_seconds = time_casts(colliders.sync());
    const double baseline_seconds = measure_min_cpu_seconds(5, [&] {
        baseline_hit_count = 0;
        for (const auto& [from, displacement] : rays) {
            NearestHit hit;
            world.RayCast(&hit, to_meters(from, 32), to_meters(from + displacement, 32));
            baseline_hit_count += hit.found ? 1 : 0;
        }
    });
    if (arguments.verbose)
        std::fprintf(stderr, "ray %4.0f ns %4.1fx, %d hits against %d; ", view_seconds / 5000 * 1e9,
                     baseline_seconds / view_seconds, our_hit_count, baseline_hit_count);
    require_agreement("ray hits", our_hit_count, baseline_hit_count, 0.002);
    return {baseline_seconds / view_seconds, baseline_seconds / sync_seconds};
}

double compare_thread_counts() {
    const Map map = make_platform_level({512, 256});
    Colliders colliders(map);
    const CollisionView view = colliders.sync();
    const auto run_queries = [&](unsigned seed, double& checksum) {
        std::mt19937 random(seed);
        double sum = 0;
        // A run must be long enough that starting the second thread is no significant part of it.
        for (int i = 0; i < 100'000; ++i) {
            const Vec2 from = make_random_point({0, 0, 8192, 4096}, random);
            const Vec2 displacement = make_random_point(Rect{}.grown(100), random);
            sum += cast_ray(view, from, displacement).value_or(Hit{}).fraction;
            sum += move_box(view, {from.x, from.y, 10, 14}, displacement / 20).position.y;
        }
        checksum = sum;
    };
    std::array<double, 4> checksums{};
    std::array<std::chrono::duration<double>, 2> best{std::chrono::hours(1), std::chrono::hours(1)};
    for (int run = 0; run < 12; ++run) {
        const auto start = std::chrono::steady_clock::now();
        run_queries(1, checksums[0]);
        run_queries(2, checksums[1]);
        const auto middle = std::chrono::steady_clock::now();
        std::thread second([&] { run_queries(2, checksums[3]); });
        run_queries(1, checksums[2]);
        second.join();
        best = {std::min<std::chrono::duration<double>>(best[0], middle - start),
                std::min<std::chrono::duration<double>>(best[1], std::chrono::steady_clock::now() - middle)};
    }
    require_agreement("checksum of two threads", checksums[2] + checksums[3], checksums[0] + checksums[1], 0);
    return best[0] / best[1];
}

double time_edits(int side) {
    Map map = make_platform_level({side, side});
    Colliders colliders(map);
    CollisionGeometry geometry;
    geometry.update(colliders);
    TileLayer& layer = *map.layers[0].tiles();
    const Cell block = layer.at({0, 0});
    return measure_min_cpu_seconds(3, [&] {
        for (int i = 0; i < 200; ++i) {
            const Point cell{40 + i % 170, 40 + i * 7 % 170};
            layer.set(cell, layer.at(cell).empty() ? block : Cell{});
            geometry.update(colliders);
        }
    });
}

/// The objects lie 64 pixels apart, in blocks of 32 by 32.
double time_object_edits(int object_count) {
    Map map(Layout{.tile_size = {16, 16}, .infinite = true});
    ObjectLayer& layer = *map.add_layer({.content = ObjectLayer{}}).objects();
    for (int i = 0; i < object_count; ++i)
        map.add_object(
            layer,
            {.position = to_vec2(Point{i % 32 + i / 1024 % 10 * 32, i / 32 % 32 + i / 10240 * 32}) * 64,
             .size = {16, 16}});
    Colliders colliders(map, {{{.solids = Solids::Objects}}});
    colliders.prepare();
    std::size_t found_count = 0;
    const double seconds = measure_min_cpu_seconds(3, [&] {
        for (int i = 0; i < 300; ++i) {
            const ObjectId id = map.add_object(layer, {.position = {670, 670}, .size = {4, 4}}).id;
            found_count += overlaps(colliders, Vec2{672, 672}).size();
            map.edit_object(id, [](Object& object) { object.position.x += 8; });
            found_count += overlaps(colliders, Vec2{680, 672}).size();
            map.remove_object(id);
            found_count += overlaps(colliders, Vec2{680, 672}).size();
        }
    });
    require_agreement("objects found", static_cast<double>(found_count), 3 * 300 * 2, 0);
    return seconds;
}

void report_map_figures(const Arguments& arguments) {
    std::vector<double> rays;
    std::vector<double> rays_with_sync;
    std::vector<double> polygon_builds;
    std::vector<double> chain_builds;
    const auto is_large = [](const Map& map) { return list_tile_polygons(map).size() >= 1000; };
    for (const Map& map : load_matching_maps(arguments, 40, is_large)) {
        std::tie(rays.emplace_back(), rays_with_sync.emplace_back()) = compare_rays(map, arguments);
        const auto polygons = list_tile_polygons(map);
        std::array best{HUGE_VAL, HUGE_VAL, HUGE_VAL};
        for (int run = 0; run < 3; ++run)
            best = {std::min(best[0], time_fixture_per_shape(polygons)),
                    std::min(best[1], time_sync(map, Box2dSolids::Polygons)),
                    std::min(best[2], time_sync(map, Box2dSolids::Chains))};
        polygon_builds.push_back(best[0] / best[1]);
        chain_builds.push_back(best[0] / best[2]);
        if (arguments.verbose)
            std::fprintf(stderr, "build %6.0f us %4.1fx, chains %4.1fx %s\n", best[1] * 1e6,
                         polygon_builds.back(), chain_builds.back(), map.path.c_str());
    }
    report("collide.ray", geometric_mean(rays));
    report("collide.ray_with_sync", geometric_mean(rays_with_sync));
    report("collide.build", geometric_mean(polygon_builds));
    report("collide.build_chains", geometric_mean(chain_builds));
}

} // namespace
} // namespace tz::bench

int main(int argc, char** argv) {
    using namespace tz::bench;
    const Arguments arguments(argc, argv);
    const auto is_selected = [&](std::string_view name) {
        return arguments.only.empty() || arguments.only == name;
    };
    if (is_selected("move"))
        report("collide.move", compare_moves(arguments));
    if (is_selected("bodies"))
        report("collide.bodies", compare_bodies(arguments));
    if (is_selected("threads"))
        report("collide.threads", compare_thread_counts());
    if (is_selected("maps"))
        report_map_figures(arguments);
    if (is_selected("edits")) {
        report("collide.edit_growth", time_edits(4096) / time_edits(256));
        report("collide.object_growth", time_object_edits(100'000) / time_object_edits(1000));
    }
}
