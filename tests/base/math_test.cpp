#include <terrazzo/base/math.hpp>

#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

namespace tz::test {
namespace {

TEST(Math, SineAndCosineAgreeWithTheStandardLibrary) {
    for (int step = -4000; step <= 4000; ++step) {
        const double degrees = step * 0.1873;
        const double radians = std::fmod(degrees, 360) * std::numbers::pi / 180;
        EXPECT_DOUBLE_EQ(compute_sine_cosine(degrees).sine, std::sin(radians)) << degrees;
        EXPECT_DOUBLE_EQ(compute_sine_cosine(degrees).cosine, std::cos(radians)) << degrees;
    }
    EXPECT_TRUE(std::isnan(compute_sine_cosine(HUGE_VAL).sine));
}

TEST(Math, RightAnglesAndDiagonalsAreExact) {
    for (int quadrant = -9; quadrant <= 9; ++quadrant) {
        EXPECT_EQ(compute_sine_cosine(90 * quadrant).sine,
                  std::round(std::sin(quadrant * std::numbers::pi / 2)));
        EXPECT_EQ(compute_sine_cosine(90 * quadrant).cosine,
                  std::round(std::cos(quadrant * std::numbers::pi / 2)));
    }
    for (const double y : {-3.0, -0.0, 0.0, 3.0})
        for (const double x : {-3.0, -0.0, 0.0, 3.0})
            EXPECT_EQ(compute_atan2_degrees(y, x), std::round(std::atan2(y, x) * 180 / std::numbers::pi));
}

TEST(Math, Atan2AgreesWithTheStandardLibrary) {
    for (int y = -40; y <= 40; ++y)
        for (const double x : {-1e300, -31.7, -2.5, 1e-300, 0.3, 17.0, 39.9, HUGE_VAL})
            EXPECT_DOUBLE_EQ(compute_atan2_degrees(y, x), std::atan2(y, x) * 180 / std::numbers::pi)
                << y << ' ' << x;
    EXPECT_TRUE(std::isnan(compute_atan2_degrees(NAN, 1)));
}

TEST(Math, Expm1AgreesWithTheStandardLibrary) {
    for (int step = -500; step <= 500; ++step)
        for (const double scale : {1e-12, 0.0031, 1.3})
            EXPECT_DOUBLE_EQ(compute_expm1(step * scale), std::expm1(step * scale)) << step * scale;
    EXPECT_EQ(compute_expm1(-HUGE_VAL), -1);
    EXPECT_EQ(compute_expm1(HUGE_VAL), HUGE_VAL);
}

} // namespace
} // namespace tz::test
