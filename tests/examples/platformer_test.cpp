#include "platformer/game.hpp"
#include "support/temporary_directory.hpp"

#include <gtest/gtest.h>

namespace tz::test {
namespace {

class Platformer : public ::testing::Test {
protected:
    explicit Platformer(const char* map_path = "platformer/level.tmx")
        : map(*load_map(get_sample_path(map_path))) {}

    void run_frames(Vec2 direction, int frame_count, int jump_interval = 0) {
        for (int frame = 1; frame <= frame_count; ++frame)
            game.update({direction, jump_interval > 0 && frame % jump_interval == 0},
                        std::chrono::duration<double>(1.0 / 60));
    }
    void stand_at(Vec2 feet) { game.teleport_hero(feet); }
    Rect get_object_bounds(std::string_view class_name) const {
        return compute_bounds(
            compute_map_outline(Grid(map.layout), *map.objects_of_class(class_name).front()));
    }

    const Map map;
    platformer::Game game{Level(map, platformer::Game::level_options())};
};

TEST_F(Platformer, TheHeroWalksUpASlopeWithoutLeavingTheGround) {
    run_frames({}, 5);
    const Vec2 start = game.hero.feet();
    for (int frame = 0; frame < 130; ++frame) {
        run_frames({1, 0}, 1);
        ASSERT_TRUE(game.hero.on_floor) << frame;
    }
    EXPECT_NEAR(game.hero.feet().x, start.x + 130 * 1.5, 1e-6);
    EXPECT_NEAR(game.hero.feet().y, start.y - 32, 1e-3);
}

TEST_F(Platformer, ARunCollectsCoinsPullsTheSwitchAndPassesTheDoor) {
    run_frames({1, 0}, 1000, 50);
    EXPECT_GE(game.hero.score, 8);
    EXPECT_TRUE(game.door_is_open());
    EXPECT_GT(game.hero.box.x, get_object_bounds("Door").right());
}

TEST_F(Platformer, TheClosedDoorIsAWall) {
    const Rect door = get_object_bounds("Door");
    stand_at({door.x - 10, door.bottom()});
    run_frames({1, 0}, 60);
    EXPECT_FALSE(game.door_is_open());
    EXPECT_NEAR(game.hero.box.right(), door.x, 1e-3);
}

TEST_F(Platformer, TheLadderLeadsUpThroughAPlankAndBackDown) {
    const Rect ladder = to_rect(Grid(map.layout).bounds(map.find_layer("Ladders")->tiles()->bounds()));
    stand_at({ladder.center().x, ladder.bottom()});
    run_frames({0, -1}, 200);
    run_frames({}, 20);
    EXPECT_TRUE(game.hero.on_floor);
    EXPECT_NEAR(game.hero.feet().y, ladder.y, 1e-3);
    run_frames({0, 1}, 200);
    EXPECT_NEAR(game.hero.feet().y, ladder.bottom(), 1e-3);
}

TEST_F(Platformer, LoadingRestoresCoinsAndTheDoor) {
    run_frames({1, 0}, 300, 50);
    const std::string midway = game.save();
    const int score = game.hero.score;
    run_frames({1, 0}, 700, 50);
    const std::string finished = game.save();

    ASSERT_TRUE(game.load(midway));
    EXPECT_EQ(game.hero.score, score);
    EXPECT_FALSE(game.door_is_open());
    run_frames({1, 0}, 700, 50);
    EXPECT_GT(game.hero.score, score);

    ASSERT_TRUE(game.load(finished));
    EXPECT_TRUE(game.door_is_open());
    EXPECT_FALSE(game.load(finished.substr(1)));
}

class PlatformerMachines : public Platformer {
protected:
    PlatformerMachines() : Platformer("platformer/machines.tmx") {}
};

TEST_F(PlatformerMachines, TheLiftCarriesTheHeroAlongItsPath) {
    stand_at({216, 224});
    run_frames({}, 180);
    // Three seconds at 40 pixels per second: 80 up, then 40 to the right.
    EXPECT_NEAR(length(game.hero.feet() - Vec2{256, 144}), 0, 1e-6);
    const std::string saved = game.save();
    run_frames({}, 100);
    ASSERT_TRUE(game.load(saved));
    run_frames({}, 30);
    EXPECT_NEAR(length(game.hero.feet() - Vec2{276, 144}), 0, 0.01);
}

TEST_F(PlatformerMachines, TheCrusherReturnsTheHeroToTheLastCheckpoint) {
    stand_at({976, 272});
    run_frames({}, 2);
    stand_at({1016, 272});
    run_frames({}, 70);
    EXPECT_EQ(game.hero.death_count, 1);
    EXPECT_EQ(game.hero.feet(), (Vec2{968, 272}));
}

TEST_F(PlatformerMachines, AnEnemyKillsFromTheSideAndDiesFromAbove) {
    stand_at({780, 272});
    run_frames({}, 60);
    EXPECT_EQ(game.hero.death_count, 1);
    stand_at({640, 205});
    run_frames({}, 400);
    EXPECT_EQ(game.hero.death_count, 1) << "the enemy on the plateau was removed";
}

} // namespace
} // namespace tz::test
