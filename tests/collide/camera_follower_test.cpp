#include <terrazzo/draw/camera_follower.hpp>

#include <gtest/gtest.h>

#include <numbers>

namespace tz::test {
namespace {

using Seconds = std::chrono::duration<double>;

TEST(CameraFollower, HoldsStillWhileTheTargetIsInTheDeadZone) {
    Camera camera{.viewport = {0, 0, 100, 100}};
    CameraFollower follower({.dead_zone = {20, 40}, .half_life = 0, .offset = {0, -5}});
    follower.update(camera, {50, 50}, Seconds(0));
    EXPECT_EQ(camera.center, (Vec2{50, 45}));
    follower.update(camera, {59, 31}, Seconds(1));
    EXPECT_EQ(camera.center, (Vec2{50, 45}));
    follower.update(camera, {75, 31}, Seconds(1));
    EXPECT_EQ(camera.center, (Vec2{65, 45}));
    follower.update(camera, {NAN, 0}, Seconds(1));
    EXPECT_EQ(camera.center, (Vec2{65, 45}));
}

TEST(CameraFollower, TakesTheSamePathAtEveryFrameRate) {
    for (const int frame_rate : {2, 30, 60, 240}) {
        Camera camera;
        CameraFollower follower({.look_ahead = {0.5, 0}, .half_life = 0.5});
        for (int frame = 0; frame <= frame_rate; ++frame)
            follower.update(camera, {100.0 * frame / frame_rate, 0}, Seconds(1.0 / frame_rate));
        // After two half-lives, the lag and the lead are at three quarters of their limits.
        EXPECT_NEAR(camera.center.x, 100 + 0.75 * (50 - 100 * 0.5 / std::numbers::ln2), 1e-9) << frame_rate;
    }
}

TEST(CameraFollower, KeepsASteadyTargetOnOnePixelAndLimitsTheLead) {
    Camera camera{.viewport = {0, 0, 64, 64}, .zoom = 3, .snapping = Snapping::Pixel};
    CameraFollower follower({.look_ahead = {2, 2}, .max_look_ahead = 7.3, .half_life = 0});
    for (int frame = 0; frame < 400; ++frame) {
        const Vec2 target{frame * 0.37, 0};
        follower.update(camera, target, Seconds(1.0 / 60));
        const View view = camera.view();
        if (frame > 200) {
            ASSERT_NEAR((view.to_screen(target) + view.snap_residual.value()).x, 32 - 3 * 7.3, 1e-3);
        }
    }
}

TEST(CameraFollower, EasesBetweenRoomsAndJumpsAfterAReset) {
    Camera camera{.viewport = {0, 0, 100, 100}};
    CameraFollower follower({.half_life = 0, .room_transition = 1});
    follower.set_rooms({{0, 0, 200, 100}, {200, 0, 200, 100}});
    follower.update(camera, {199, 10}, Seconds(0));
    EXPECT_EQ(camera.center, (Vec2{150, 50}));
    for (const double expected_x : {165.625, 200.0, 234.375, 250.0, 250.0}) {
        follower.update(camera, {201, 10}, Seconds(0.25));
        EXPECT_EQ(camera.center, (Vec2{expected_x, 50}));
    }
    follower.update(camera, {201, -80}, Seconds(1));
    EXPECT_EQ(follower.current_room(), (Rect{200, 0, 200, 100})) << "outside every room";
    follower.reset();
    follower.update(camera, {10, 10}, Seconds(0.01));
    EXPECT_EQ(camera.center, (Vec2{50, 50}));
}

} // namespace
} // namespace tz::test
