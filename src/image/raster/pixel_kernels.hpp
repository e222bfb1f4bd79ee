#pragma once

#include <terrazzo/image/blit.hpp>

#include <cstddef>
#include <cstdint>

namespace tz::image {

/// A pixel in a SIMD lane: red in the lowest byte and alpha in the highest.
using PackedPixel = std::uint32_t;

inline constexpr int max_lane_count = 16;

template <class Pixel>
auto* as_packed(Pixel* pixels) {
    return reinterpret_cast<std::conditional_t<std::is_const_v<Pixel>, const PackedPixel, PackedPixel>*>(
        pixels);
}

template <class W>
struct Rows {
    W* first = nullptr;
    std::ptrdiff_t stride = 0;

    W* at(int x, int y) const { return first + y * stride + x; }
};

/// Part of a row of pixels.
struct PixelSpan {
    int begin = 0;
    int end = 0;
};

/// The source positions of an output block: pixel (x, y) samples `start + x_step * x + y_step * y`, in
/// source pixels. Reads are clamped to the source's size.
struct SampleGrid {
    Rows<const PackedPixel> source;
    Size size;
    Vec2 start;
    Vec2 x_step;
    Vec2 y_step;
    Color tint;
    Color flash;
    Sampling sampling;
    const PixelSpan* row_spans =
        nullptr; ///< If set, one for each row of the output; the rest is transparent.
};

/// The pixel loops, for the best instruction set that this processor has. All but the last two work in
/// premultiplied pixels.
struct PixelKernels {
    void (*copy)(Rows<PackedPixel> target, Rows<const PackedPixel> source, Size size);
    /// Copies all but the transparent pixels.
    void (*copy_masked)(Rows<PackedPixel> target, Rows<const PackedPixel> source, Size size);
    /// `opacity` is from 0 to 255.
    void (*blend)(Rows<PackedPixel> target, Rows<const PackedPixel> source, Size size, BlendMode mode,
                  int opacity);
    /// Applies tint and flash. `out` may alias `in`.
    void (*shade)(Rows<PackedPixel> out, Rows<const PackedPixel> in, Size size, Color tint, Color flash);
    /// May write up to `max_lane_count` pixels beyond each row's end.
    void (*sample)(Rows<PackedPixel> out, Size size, const SampleGrid& grid);
    /// In place. Pixels equal to `key` become transparent.
    void (*premultiply)(PackedPixel* pixels, std::size_t count, PackedPixel key);
    /// `out` may be `in`, or lie elsewhere at any alignment.
    void (*unpremultiply)(std::uint8_t* out, const PackedPixel* in, std::size_t count);
};

const PixelKernels& get_pixel_kernels();

} // namespace tz::image
