#include "collide/reference.hpp"

#include <terrazzo/format/load.hpp>

namespace tz::test {
namespace {

/// The hero of the example platformer, with the controls that a game would give it.
class ExampleLevel : public testing::Test {
protected:
    Map map = *load_map(TERRAZZO_SOURCE_DIR "/examples/assets/platformer/level.tmx");
    Colliders colliders{map};
    Rect box{83, 274, 10, 14};
    double fall_speed = 0;

    MoveResult advance_frame(double dx, Platforms platforms = Platforms::Block) {
        fall_speed += 0.25;
        MoveResult moved = move_box(colliders, box, {dx, fall_speed}, {.platforms = platforms});
        box = {moved.position.x, moved.position.y, box.width, box.height};
        if (moved.floor || moved.ceiling)
            fall_speed = 0;
        return moved;
    }
    void fall_to_floor() {
        for (int frame = 0; frame < 100; ++frame)
            advance_frame(0);
    }
};

TEST_F(ExampleLevel, RunsOverHillsAndTheBridgeWithoutLeavingTheGround) {
    for (const double speed : {0.4, 1.5, 3.7}) {
        for (const double dx : {speed, -speed})
            for (int frame = 0; frame < 680 / speed; ++frame) {
                const Rect before = box;
                const MoveResult moved = advance_frame(dx);
                ASSERT_TRUE(moved.floor) << box.x;
                ASSERT_NEAR(box.x, before.x + dx, 1e-9);
                ASSERT_LE(std::abs(box.y - before.y), speed + 1e-9) << box.x;
            }
        EXPECT_EQ(box.bottom(), 288);
    }
}

TEST_F(ExampleLevel, JumpsOntoAPlankAndDropsThroughIt) {
    box = {300, 242, 10, 14};
    fall_speed = -5.5;
    fall_to_floor();
    EXPECT_EQ(box.bottom(), 13 * 16);
    advance_frame(0, Platforms::Ignore);
    fall_to_floor();
    EXPECT_EQ(box.bottom(), 16 * 16);
}

} // namespace
} // namespace tz::test
