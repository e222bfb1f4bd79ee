#pragma once

#include <terrazzo/model/geometry.hpp>

namespace tz::draw {

/// Rounds a screen position to the nearest pixel corner. The epsilon rounds exact halves up despite
/// floating-point error.
inline Vec2 snap_to_pixel(Vec2 position) {
    constexpr double bias = 0.5 + 1e-6;
    return {std::floor(position.x + bias), std::floor(position.y + bias)};
}

} // namespace tz::draw
