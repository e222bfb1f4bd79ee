#include "image/render/downsample.hpp"

#include "image/raster/pixel_kernels.hpp"

namespace tz::image {
namespace {

/// Sums two channels at a time, in the halves of a word.
PackedPixel average_pixels(PackedPixel a, PackedPixel b, PackedPixel c, PackedPixel d) {
    constexpr PackedPixel mask = 0x00FF00FF;
    const auto average_channels = [&](int shift) {
        const PackedPixel sum =
            (a >> shift & mask) + (b >> shift & mask) + (c >> shift & mask) + (d >> shift & mask);
        return ((sum + 0x00020002) >> 2 & mask) << shift;
    };
    return average_channels(0) | average_channels(8);
}

} // namespace

void halve_into(Canvas& target, Point corner, const Canvas& source, const IntRect& area) {
    const std::ptrdiff_t pair_count = area.width / 2;
    for (int y = 0; y < area.height; y += 2) {
        const PackedPixel* upper = as_packed(&source[{area.x, area.y + y}]);
        const PackedPixel* lower = as_packed(&source[{area.x, area.y + std::min(y + 1, area.height - 1)}]);
        PackedPixel* row = as_packed(&target[corner + Point{0, y / 2}]);
        for (std::ptrdiff_t x = 0; x < pair_count; ++x)
            row[x] = average_pixels(upper[2 * x], upper[2 * x + 1], lower[2 * x], lower[2 * x + 1]);
        if (const int last = area.width - 1; last % 2 == 0)
            row[pair_count] = average_pixels(upper[last], upper[last], lower[last], lower[last]);
    }
}

} // namespace tz::image
