#pragma once

/// Elementary functions that return the same bits on every platform, as those of `<cmath>` do not. Terrazzo
/// computes all geometry with them.

#include <terrazzo/base/export.hpp>

namespace tz {

struct SineCosine {
    double sine = 0;
    double cosine = 1;
};

/// Exact for multiples of 90 degrees. Both are NaN if `degrees` is not finite.
TERRAZZO_API SineCosine compute_sine_cosine(double degrees);
/// `std::atan2(y, x)` in degrees, from -180 to 180. Exact for multiples of 45 degrees.
TERRAZZO_API double compute_atan2_degrees(double y, double x);
/// `std::expm1(exponent)`: e to the power of `exponent`, minus 1.
TERRAZZO_API double compute_expm1(double exponent);

} // namespace tz
