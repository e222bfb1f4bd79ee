#pragma once

#include <terrazzo/image/bitmap.hpp>

namespace tz::image {

/// Rounded up.
constexpr Size get_halved_size(Size size) {
    return {(size.width + 1) / 2, (size.height + 1) / 2};
}

/// Writes the mean of each 2×2 pixels of `area` in `source` to `target`, from `corner` on. The last row or
/// column of an odd size counts twice.
void halve_into(Canvas& target, Point corner, const Canvas& source, const IntRect& area);

} // namespace tz::image
