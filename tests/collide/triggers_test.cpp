#include "collide/body_support.hpp"

#include <set>

namespace tz::test {
namespace {

CollisionOptions make_sensor_options() {
    return {{{.solids = Solids::EveryCell, .surface = {CollisionType::Sensor}},
             {.solids = Solids::Objects, .surface = {CollisionType::Sensor}}}};
}

TEST(Triggers, ReportObjectsAndBodiesOnceUntilTheActorLeaves) {
    BodyWorld world({" "});
    const ObjectId zone = world.add_object({20, 0, 10, 10}, "sensor");
    const BodyId actor = world.bodies.add_actor(Rect{0, 0, 10, 10});
    world.bodies.move(actor, {10, 0});
    EXPECT_EQ(world.update(), "") << "touching is not overlapping";
    world.bodies.move(actor, {1, 0});
    ASSERT_EQ(world.update(), "+");
    EXPECT_EQ(world.bodies.events()[0].other.object_id, zone);
    EXPECT_EQ(world.update(), "");
    world.move_object(zone, {50, 0});
    EXPECT_EQ(world.update(), "-");

    const BodyId sensor = world.bodies.add_kinematic(Circle{{-20, 5}, 4}, {{CollisionType::Sensor}, {15, 0}});
    EXPECT_EQ(world.update(), "");
    ASSERT_EQ(world.update(), "+");
    world.bodies.remove(sensor);
    ASSERT_EQ(world.update(), "-");
    EXPECT_EQ(world.bodies.events()[0].other.body, sensor);

    world.bodies.move(world.bodies.add_actor(Rect{-50, 0, 4, 4}, {{CollisionType::Sensor}}), {65, 0});
    ASSERT_EQ(world.update(), "+");
    world.bodies.remove(actor);
    ASSERT_EQ(world.update(), "-");
    EXPECT_EQ(world.bodies.events()[0].actor, actor);
}

TEST(Triggers, OfTilesAreStableAcrossChunksMapsEditsReloadsAndStreaming) {
    Map west = make_ascii_map({std::string(40, 'H')});
    const Map east = make_ascii_map({"HH.."});
    Colliders west_colliders(west, make_sensor_options());
    Colliders east_colliders(east, make_sensor_options());
    const std::vector<PlacedColliders> maps{{&west_colliders, {}, 11}, {&east_colliders, {640, 0}, 22}};
    Bodies bodies(maps);
    const BodyId actor = bodies.add_actor(Rect{-12, 2, 10, 10});
    std::vector<std::string> log;
    for (int frame = 0; frame < 150; ++frame) {
        bodies.move(actor, {5, 0});
        if (frame == 20)
            get_ground_layer(west).set({1, 0}, {});
        if (frame == 40)
            west = make_ascii_map({std::string(40, 'H')});
        if (frame == 133)
            bodies.set_space(std::span(maps).last(1));
        for (const BodyEvent& event : bodies.update(one_second))
            log.push_back("+-"[std::to_underlying(event.kind)] + event.other.class_name +
                          std::to_string(event.other.map_id));
    }
    EXPECT_EQ(log, (std::vector<std::string>{"+Ladder11", "+22", "-Ladder11", "-22"}));
}

TEST(Triggers, OfObjectsKeepTheirIdentityWhenOtherMapsUnload) {
    BodyWorld first({" "});
    BodyWorld second({" "});
    first.add_object({0, 0, 20, 20}, "sensor");
    second.add_object({0, 0, 20, 20}, "sensor");
    const std::vector<PlacedColliders> maps{{&first.colliders, {}, 1}, {&second.colliders, {20, 0}, 2}};
    first.bodies.set_space(maps);
    first.bodies.add_actor(Rect{15, 0, 10, 10});
    EXPECT_EQ(first.update(), "++");
    second.map = Map(second.map);
    first.bodies.set_space(std::span(maps).last(1));
    ASSERT_EQ(first.update(), "-");
    EXPECT_EQ(first.bodies.events()[0].other.map_id, 1U);
}

TEST(Triggers, CanCountEachCell) {
    const Map map = make_ascii_map({"HHH"});
    Colliders colliders(map, make_sensor_options());
    Bodies bodies(colliders);
    const BodyId actor = bodies.add_actor(Rect{2, 2, 10, 10}, {.tile_triggers = TileTriggers::ByCell});
    EXPECT_EQ(bodies.update(one_second).size(), 1U);
    bodies.move(actor, {10, 0});
    ASSERT_EQ(bodies.update(one_second).size(), 1U);
    EXPECT_EQ(bodies.events()[0].other.cell, (Point{1, 0}));
}

TEST(Triggers, ReportAStaticSensorThatAnActorCrossesBetweenUpdates) {
    BodyWorld world({" "});
    const ObjectId zone = world.add_object({500, 0, 2, 10}, "sensor");
    const BodyId actor = world.bodies.add_actor(Circle{{5, 5}, 5});
    world.bodies.move(actor, {1000, 0});
    ASSERT_EQ(world.update(), "+-");
    EXPECT_EQ(world.bodies.events()[0].other.object_id, zone);
    EXPECT_EQ(world.bodies.events()[0].other, world.bodies.events()[1].other);
    EXPECT_EQ(world.update(), "");

    world.bodies.move(actor, {-1000, 0}, {.categories = 0});
    world.bodies.move(actor, {1000, 0}, {.categories = 0});
    EXPECT_EQ(world.update(), "+-") << "the categories of a move do not filter triggers";
    world.bodies.move(actor, {-1000, 0});
    world.bodies.set_position(actor, {1000, 0});
    EXPECT_EQ(world.update(), "") << "a teleport discards the path";
}

TEST(Triggers, FollowTheSlideOfAMoveAndNotItsChord) {
    BodyWorld world({" "});
    world.add_object({-10, 52, 300, 10});
    // The actor reaches the floor at (50, 50) and slides to (200, 50). The chord passes through (100, 25).
    world.add_object({98, 23, 6, 6}, "sensor");
    const ObjectId on_path = world.add_object({100, 50, 2, 2}, "sensor");
    const BodyId actor = world.bodies.add_actor(Rect{0, 0, 2, 2});
    world.bodies.move(actor, {200, 200}, {.perspective = Perspective::TopDown});
    ASSERT_EQ(world.update(), "+-");
    EXPECT_EQ(world.bodies.events()[0].other.object_id, on_path);
}

TEST(Triggers, ReportEachCrossedCell) {
    const Map map = make_ascii_map({"HHH"});
    Colliders colliders(map, make_sensor_options());
    Bodies bodies(colliders);
    bodies.move(bodies.add_actor(Rect{-20, 2, 10, 10}, {.tile_triggers = TileTriggers::ByCell}), {100, 0});
    EXPECT_EQ(bodies.update(one_second).size(), 6U);
}

TEST(Triggers, ReportAMovingSensorThatCrossesAnActorBetweenUpdates) {
    BodyWorld world({" "});
    world.bodies.add_actor(Rect{0, 0, 10, 10});
    world.bodies.add_kinematic(Circle{{-50, 5}, 1}, {{CollisionType::Sensor}, {100, 0}});
    EXPECT_EQ(world.update(), "+-");
    world.bodies.move(world.bodies.add_actor(Rect{5, -50, 1, 1}, {{CollisionType::Sensor}}), {0, 100});
    EXPECT_EQ(world.update(), "+-");
    const ObjectId blade = world.add_object({-30, 0, 2, 2}, "sensor");
    EXPECT_EQ(world.update(), "");
    world.move_object(blade, {60, 0});
    EXPECT_EQ(world.update(), "+-");
    EXPECT_EQ(world.update(), "");
}

TEST(Triggers, OfAMovingSensorUseTheRelativeMotion) {
    BodyWorld world({" "});
    const BodyId actor = world.bodies.add_actor(Rect{0, 0, 10, 10});
    for (const double x : {-5.0, 15.0})
        world.bodies.add_kinematic(Rect{x, 0, 2, 10}, {{CollisionType::Sensor}, {100, 0}});
    world.bodies.move(actor, {100, 0});
    EXPECT_EQ(world.update(), "");
    world.bodies.move(actor, {300, 0});
    EXPECT_EQ(world.update(), "+-") << "the actor overtakes the leading sensor";
}

TEST(Triggers, ReportASensorThatARiderIsCarriedThrough) {
    BodyWorld world({" "});
    world.add_object({50, 0, 2, 5}, "sensor");
    world.bodies.add_kinematic(Rect{0, 10, 20, 4}, {.velocity = {100, 0}});
    world.bodies.add_actor(Rect{0, 0, 10, 10});
    EXPECT_EQ(world.update(), "+-");
}

using SensorKey = std::tuple<BodyId, BodyId, ObjectId, LayerId, int, int>;

SensorKey make_sensor_key(BodyId actor, const auto& sensor) {
    return {actor, sensor.body, sensor.object_id, sensor.layer_id, sensor.cell.x, sensor.cell.y};
}

/// Applies the events of one update to `entered`, and asserts that they are paired.
void apply_paired_events(Bodies& bodies, std::set<SensorKey>& entered) {
    for (const BodyEvent& event : bodies.update(one_second)) {
        const SensorKey key = make_sensor_key(event.actor, event.other);
        if (event.kind != BodyEvent::Kind::Crushed)
            RC_ASSERT((event.kind == BodyEvent::Kind::Entered ? entered.insert(key).second
                                                              : entered.erase(key) == 1));
    }
}

TEST(Triggers, ArePairedAndMatchTheOverlapsUnderRandomChanges) {
    check_with_random_maps([](Map& map, TestRandom& random) {
        const Rect area = get_random_map_area(map);
        Colliders colliders(map, make_sensor_options());
        Bodies bodies(colliders);
        bodies.add_kinematic(Circle{area.position(), 25}, {{CollisionType::Sensor}, area.size() / 25});
        std::array<BodyId, 4> actors{};
        std::set<SensorKey> entered;
        for (int frame = 0; frame < 25; ++frame) {
            BodyId& changed = actors[random.below(actors.size())];
            if (!bodies.contains(changed) || (random.below(4) == 0 && bodies.remove(changed)))
                changed = bodies.add_actor(
                    Rect{0, 0, 9, 12}.moved(random.point_in(area)),
                    {{static_cast<CollisionType>(1 + 2 * random.below(2))}, {}, TileTriggers::ByCell});
            bodies.move(random.pick(actors), random.point_in(Rect{}.grown(12)));
            get_ground_layer(map).set(random.cell_in(random_map_cells),
                                      make_ascii_cell(map, random.pick(std::string(" H#"))));
            if (frame % 9 == 8)
                map = Map(map);
            apply_paired_events(bodies, entered);
            std::set<SensorKey> expected;
            for (const BodyId& actor : actors)
                for (const Collider& found :
                     bodies.contains(actor)
                         ? overlaps(bodies.space(), bodies.find(actor)->box, {all_categories, {&actor, 1}})
                         : std::vector<Collider>())
                    if (found.surface.type == CollisionType::Sensor)
                        expected.insert(make_sensor_key(actor, found));
            RC_ASSERT(entered == expected);
        }
        bodies.clear();
        apply_paired_events(bodies, entered);
        RC_ASSERT(entered.empty());
    });
}

} // namespace
} // namespace tz::test
