#pragma once

#include <cstdint>

namespace tz {

/// sRGB with straight (not premultiplied) alpha.
struct Color {
    std::uint8_t r = 0;
    std::uint8_t g = 0;
    std::uint8_t b = 0;
    std::uint8_t a = 255;

    friend constexpr bool operator==(Color, Color) = default;
};

inline constexpr Color white{255, 255, 255, 255};
inline constexpr Color transparent{0, 0, 0, 0};

/// Multiplies each channel, including alpha, rounded to nearest.
constexpr Color operator*(Color p, Color q) {
    const auto multiply = [](int a, int b) { return static_cast<std::uint8_t>((a * b + 127) / 255); };
    return {multiply(p.r, q.r), multiply(p.g, q.g), multiply(p.b, q.b), multiply(p.a, q.a)};
}

} // namespace tz
