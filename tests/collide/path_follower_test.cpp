#include "collide/body_support.hpp"

#include <terrazzo/collide/path_follower.hpp>

#include <numbers>

namespace tz::test {
namespace {

PathFollower follow_object(const Object& object, const PathFollowerOptions& options) {
    Map map = make_ascii_map({" "});
    Layer& layer = map.add_layer({.content = ObjectLayer{}, .style = {.offset = {100, 0}}});
    const ObjectId id = map.add_object(*layer.objects(), object).id;
    return {map, map.find_object(id), options};
}

TEST(PathFollower, ReversesOnAPolylineAndLoopsOnAPolygon) {
    const std::vector<Vec2> points{{0, 0}, {30, 0}, {30, 0}, {30, 40}};
    PathFollower open = follow_object(make_polygon_shape(points, Shape::Polyline), {50});
    EXPECT_EQ(open.get_position(), (Vec2{100, 0}));
    EXPECT_EQ(open.advance(one_second), (Vec2{130, 20}));
    EXPECT_EQ(open.advance(one_second), (Vec2{130, 10}));
    EXPECT_EQ(open.advance(one_second), (Vec2{110, 0}));

    PathFollower closed = follow_object(make_polygon_shape(points), {-25});
    EXPECT_EQ(closed.length(), 120);
    EXPECT_EQ(closed.advance(one_second), (Vec2{115, 20}));
    EXPECT_FALSE(closed.is_finished());
}

TEST(PathFollower, MovesAroundAnEllipseAtConstantSpeed) {
    PathFollower follower = follow_object(make_box_shape({-50, -50, 100, 100}, Shape::Ellipse), {7});
    EXPECT_NEAR(follower.length(), 100 * std::numbers::pi, 0.01);
    for (int frame = 0; frame < 100; ++frame) {
        const Vec2 previous = follower.get_position();
        ASSERT_NEAR(length(follower.advance(one_second) - previous), 7, 0.02);
        ASSERT_NEAR(length(previous - Vec2{100, 0}), 50, 0.01);
    }
}

TEST(PathFollower, StopsAtTheEndAndHandlesDegeneratePaths) {
    PathFollower once({{0, 0}, {10, 0}}, {4, PathRepeat::Once, 0.5});
    EXPECT_EQ(once.advance(one_second), (Vec2{9, 0}));
    EXPECT_EQ(once.advance(one_second), (Vec2{10, 0}));
    EXPECT_TRUE(once.is_finished());
    EXPECT_EQ(PathFollower(std::vector<Vec2>{{3, 4}}).advance(one_second), (Vec2{3, 4}));
    EXPECT_EQ(PathFollower(Map(), {}).advance(one_second), Vec2{});
}

} // namespace
} // namespace tz::test
