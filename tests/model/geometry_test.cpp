#include "support/layouts.hpp"

#include <gtest/gtest.h>

#include <limits>

namespace tz::test {
namespace {

TEST(Geometry, ConversionsToIntAreClamped) {
    EXPECT_EQ(floor_to_int(-0.25), -1);
    EXPECT_EQ(ceil_to_int(-0.25), 0);
    EXPECT_EQ(floor_to_int(1e300), max_coordinate);
    EXPECT_EQ(floor_to_int(-std::numeric_limits<double>::infinity()), -max_coordinate);
    EXPECT_EQ(floor_to_int(std::numeric_limits<double>::quiet_NaN()), -max_coordinate);
}

TEST(Geometry, RightAngleRotationsAreExactAndClockwise) {
    EXPECT_EQ(Transform::rotation(90)({1, 0}), (Vec2{0, 1}));
    EXPECT_EQ(Transform::rotation(-450)({1, 0}), (Vec2{0, -1}));
}

TEST(Geometry, AnInverseUndoesItsTransform) {
    EXPECT_TRUE(rc::check([] {
        const Transform t =
            Transform::rotation(generate_double(0, 360)).moved({generate_double(-99, 99), 7}) *
            Transform::scaling({generate_double(0.1, 9), -2});
        const Vec2 point{generate_double(-500, 500), generate_double(-500, 500)};
        RC_ASSERT(length(t.inverse()(t(point)) - point) < 1e-9);
    }));
}

TEST(Geometry, ASingularTransformHasNoInverse) {
    const Transform singular = Transform::scaling({2, 0});
    EXPECT_FALSE(singular.is_invertible());
    EXPECT_FALSE(is_finite(singular.inverse()({1, 1})));
}

TEST(Geometry, DistanceToASegmentIsClampedToItsEnds) {
    EXPECT_EQ(distance_to_segment({5, 3}, {0, 0}, {10, 0}), 3);
    EXPECT_EQ(distance_to_segment({13, 4}, {0, 0}, {10, 0}), 5);
    EXPECT_EQ(distance_to_segment({3, 4}, {0, 0}, {0, 0}), 5);
}

} // namespace
} // namespace tz::test
