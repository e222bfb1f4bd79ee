#include "draw/draw_support.hpp"

namespace tz::test {
namespace {

TEST(Camera, ZoomsAndRotatesAboutTheCenterOfItsViewport) {
    const Camera camera{{100, 0, 200, 100}, {1000, 500}, 2, 90};
    EXPECT_EQ(camera.to_screen({1000, 500}), (Vec2{200, 50}));
    EXPECT_EQ(camera.to_screen({1010, 500}), (Vec2{200, 30}));
    EXPECT_EQ(camera.to_map({200, 30}), (Vec2{1010, 500}));
}

TEST(Camera, ZoomingAndPanningKeepTheMapUnderTheCursor) {
    EXPECT_TRUE(rc::check([] {
        Camera camera{{5, 9, 320, 200},
                      {generate_double(-1e6, 1e6), 40},
                      generate_double(0.1, 8),
                      generate_double(0, 360)};
        const Vec2 cursor{generate_double(0, 320), generate_double(0, 200)};
        const Vec2 map_point = camera.to_map(cursor);
        camera.zoom_at(cursor, generate_double(0.5, 2));
        camera.pan({7, -3});
        RC_ASSERT(length(camera.to_map(cursor - Vec2{7, -3}) - map_point) < 1e-6);
    }));
}

TEST(Camera, StaysInsideItsBoundsOrCentersOnThem) {
    Camera camera{{0, 0, 200, 200}, {-50, 999}, 2, 0, Rect{0, 0, 1000, 60}};
    EXPECT_EQ(camera.view().visible_area(), (Rect{0, -20, 100, 100}));
    camera.pan({20, 0});
    EXPECT_EQ(camera.view().visible_area().x, 10);
}

TEST(Camera, SnapsToIntegerScreenPixels) {
    const Camera camera{{0, 0, 100, 100}, {10.2, 10.4}, 3, 0, {}, Snapping::Pixel};
    EXPECT_EQ(camera.to_screen({}), (Vec2{19, 19}));
}

TEST(Camera, WithYUpLargerYIsHigherOnTheScreen) {
    const Camera camera{.viewport = {0, 0, 100, 100}, .center = {10, 10}, .zoom = 2, .y_axis = YAxis::Up};
    EXPECT_EQ(camera.to_screen({15, 20}), (Vec2{60, 30}));
    EXPECT_EQ(camera.to_map({60, 30}), (Vec2{15, 20}));
}

TEST(Camera, AZeroZoomDoesNotCorruptTheCenter) {
    Camera camera{{0, 0, 100, 100}, {10, 10}, 0};
    camera.pan({5, 5});
    camera.zoom_at({1, 1}, 2);
    EXPECT_EQ(camera.center, (Vec2{10, 10}));
}

TEST(Camera, FitsAnArea) {
    Camera camera{{0, 0, 200, 100}};
    camera.fit({100, 100, 50, 50});
    EXPECT_EQ(camera.view().visible_area(), (Rect{75, 100, 100, 50}));
}

} // namespace
} // namespace tz::test
