#include <terrazzo/base/math.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

// These use only operations that IEEE 754 defines exactly, and the build forbids fusing them.

namespace tz {
namespace {

/// The coefficients of a Taylor series: 1 / n! for every `step`th n from `first`.
template <std::size_t count>
consteval std::array<double, count> list_inverse_factorials(int first, int step) {
    std::array<double, count> coefficients{};
    for (std::size_t i = 0; i < count; ++i) {
        double factorial = 1;
        for (int factor = 2; factor <= first + step * static_cast<int>(i); ++factor)
            factorial *= factor;
        coefficients[i] = 1 / factorial;
    }
    return coefficients;
}

/// `coefficients` start with the constant term.
template <std::size_t count>
double evaluate_polynomial(const std::array<double, count>& coefficients, double x) {
    double sum = coefficients.back();
    for (std::size_t i = count - 1; i-- > 0;)
        sum = sum * x + coefficients[i];
    return sum;
}

/// For the angle `high + low` of at most pi / 4 radians, where `low` is the rounding error of `high`.
SineCosine compute_reduced_sine_cosine(double high, double low) {
    static constexpr auto sine_coefficients = list_inverse_factorials<8>(3, 2);
    static constexpr auto cosine_coefficients = list_inverse_factorials<8>(4, 2);
    const double square = high * high;
    const double sine_tail =
        low * (1 - square / 2) - high * square * evaluate_polynomial(sine_coefficients, -square);
    const double cosine_head = 1 - square / 2;
    const double cosine_tail =
        (1 - cosine_head - square / 2) +
        (square * square * evaluate_polynomial(cosine_coefficients, -square) - high * low);
    return {high + sine_tail, cosine_head + cosine_tail};
}

/// For `ratio` from 0 to 1.
double compute_atan_degrees(double ratio) {
    static constexpr std::array degrees_by_eighth{0.0,
                                                  7.125016348901798,
                                                  14.036243467926479,
                                                  20.556045219583464,
                                                  26.56505117707799,
                                                  32.005383208083494,
                                                  36.86989764584402,
                                                  41.18592516570965,
                                                  45.0};
    static constexpr std::array coefficients{1.0,     1.0 / 3,  1.0 / 5,  1.0 / 7,
                                             1.0 / 9, 1.0 / 11, 1.0 / 13, 1.0 / 15};
    const double eighths = std::round(ratio * 8);
    const double remainder = (ratio - eighths / 8) / (1 + ratio * eighths / 8);
    return degrees_by_eighth[static_cast<std::size_t>(eighths)] +
           remainder * evaluate_polynomial(coefficients, -remainder * remainder) * (180 / std::numbers::pi);
}

} // namespace

SineCosine compute_sine_cosine(double degrees) {
    if (degrees == 0)
        return {degrees, 1};
    if (!std::isfinite(degrees))
        return {NAN, NAN};
    // pi / 2 in two parts, of which the first has exact small multiples.
    constexpr double half_pi_high = 1.57079632673412561417;
    constexpr double half_pi_low = 6.07710050650619224932e-11;
    const double turn_degrees = std::abs(degrees) < 360 ? degrees : std::fmod(degrees, 360);
    const int quadrant = static_cast<int>(turn_degrees / 90 + std::copysign(0.5, turn_degrees));
    // The angle is rounded to radians first, as in Tiled, so that pixels on an edge fall on the same side.
    const double difference = turn_degrees * std::numbers::pi / 180 - quadrant * half_pi_high;
    const double high = difference - quadrant * half_pi_low;
    const SineCosine reduced =
        turn_degrees == 90 * quadrant
            ? SineCosine{std::copysign(0.0, high), 1}
            : compute_reduced_sine_cosine(high, difference - high - quadrant * half_pi_low);
    switch (quadrant & 3) {
    case 0: return reduced;
    case 1: return {reduced.cosine, -reduced.sine};
    case 2: return {-reduced.sine, -reduced.cosine};
    default: return {-reduced.cosine, reduced.sine};
    }
}

double compute_atan2_degrees(double y, double x) {
    if (std::isnan(x) || std::isnan(y))
        return NAN;
    const double width = std::abs(x);
    const double height = std::abs(y);
    double degrees = height == 0 ? 0 : 45;
    if (height < width)
        degrees = compute_atan_degrees(height / width);
    else if (width < height)
        degrees = 90 - compute_atan_degrees(width / height);
    return std::copysign(std::signbit(x) ? 180 - degrees : degrees, y);
}

double compute_expm1(double exponent) {
    if (std::isnan(exponent))
        return exponent;
    static constexpr auto coefficients = list_inverse_factorials<14>(1, 1);
    // ln 2 in two parts, of which the first has exact multiples.
    constexpr double ln2_high = 6.93147180369123816490e-01;
    constexpr double ln2_low = 1.90821492927058770002e-10;
    const double clamped = std::clamp(exponent, -40.0, 710.0);
    const double power = std::round(clamped * std::numbers::log2e);
    const double reduced = clamped - power * ln2_high - power * ln2_low;
    const double reduced_result = reduced * evaluate_polynomial(coefficients, reduced);
    return power == 0 ? reduced_result : std::ldexp(reduced_result + 1, static_cast<int>(power)) - 1;
}

} // namespace tz
