#include "support/level_maps.hpp"

#include <terrazzo/collide/queries.hpp>

namespace tz::test {
namespace {

TEST(Edits, ReachEveryInstanceButNotADetachedOne) {
    Level level = LevelFixture().level();
    Level instance = level.instance({.position = {1000, 0}});
    Level detached = level.instance();
    for (Level* checked : {&instance, &detached}) {
        EXPECT_EQ(checked->colliders().type_at({1, 1}), CollisionType::None);
        EXPECT_EQ(checked->paths().cost_at({1, 1}), 1);
        EXPECT_EQ(count_quads(checked->frame({{0, 0, 64, 64}, checked->bounds().center()})), 1U);
    }
    detached.detach();
    EXPECT_EQ(detached.map().layers[0].tiles()->chunk({}), level.map().layers[0].tiles()->chunk({}));

    ASSERT_TRUE(set_tile(level.map(), "Ground", {1, 1}, terrain(level, 1)));
    level.map().remove_object(ObjectId{3});
    EXPECT_EQ(instance.colliders().type_at({1, 1}), CollisionType::Solid);
    EXPECT_EQ(instance.paths().cost_at({1, 1}), impassable);
    EXPECT_EQ(count_quads(instance.frame({{0, 0, 64, 64}, instance.bounds().center()})), 0U);
    EXPECT_EQ(detached.colliders().type_at({1, 1}), CollisionType::None);
    EXPECT_EQ(count_quads(detached.frame(full_map_camera)), 1U);
}

TEST(Focus, ALargeMapKeepsCollidersOnlyNearIt) {
    Level level = LevelFixture().level();
    level.map().layout.infinite = true;
    ASSERT_TRUE(fill_tiles(level.map(), "Ground", {-5000, 3, 10'000, 1}, terrain(level, 1)));
    for (int x = -70'000; x < 70'000; x += 700) {
        const Rect area = to_rect({x, 0, 100, 100});
        level.set_focus({&area, 1});
        ASSERT_TRUE(cast_ray(level.colliders(), area.position(), {0, 100}));
        ASSERT_LE(level.colliders().built_chunk_count(), 6U);
    }
}

TEST(Levels, WarnOfAChosenLayerThatTheMapLacks) {
    LevelOptions options = LevelFixture().options();
    options.collision.rules = {{{"Ground"}}, {{"Wals"}}};
    options.paths.walls = LayerChoice{"Wals"};
    const Result<Level> level = load_level("game/map.tmx", options);
    ASSERT_EQ(level.warnings().size(), 1U);
    EXPECT_THAT(level.warnings()[0].message, HasSubstr("the layer \"Wals\""));
    EXPECT_EQ(Level(level->map(), options).update({}).size(), 1U);
}

} // namespace
} // namespace tz::test
