#pragma once

#include <terrazzo/base/export.hpp>
#include <terrazzo/model/color.hpp>
#include <terrazzo/model/geometry.hpp>

#include <cassert>
#include <optional>
#include <span>
#include <utility>
#include <vector>

namespace tz {

/// A color whose red, green and blue are multiplied by its alpha, as renderers use it.
struct Premultiplied {
    std::uint8_t r = 0;
    std::uint8_t g = 0;
    std::uint8_t b = 0;
    std::uint8_t a = 0;

    friend constexpr bool operator==(Premultiplied, Premultiplied) = default;
};

constexpr Premultiplied premultiplied(Color color) {
    const Color product = color * Color{color.a, color.a, color.a, 255};
    return {product.r, product.g, product.b, product.a};
}

/// Pixels of four bytes, red first, row by row from the top with no padding.
template <class Pixel>
class Bitmap {
public:
    Bitmap() = default;
    /// Transparent.
    explicit Bitmap(Size size)
        : size_(size.empty() ? Size{} : size), bits_(static_cast<std::size_t>(size_.area())) {}

    Size size() const { return size_; }
    IntRect bounds() const { return {0, 0, size_.width, size_.height}; }
    std::span<Pixel> pixels() { return {reinterpret_cast<Pixel*>(bits_.data()), bits_.size()}; }
    std::span<const Pixel> pixels() const {
        return {reinterpret_cast<const Pixel*>(bits_.data()), bits_.size()};
    }
    Pixel& operator[](Point p) { return pixels()[offset(p)]; }
    const Pixel& operator[](Point p) const { return pixels()[offset(p)]; }
    friend bool operator==(const Bitmap&, const Bitmap&) = default;

    /// Takes the storage of a bitmap of another pixel type, without converting it.
    template <class Other>
    static Bitmap adopt(Bitmap<Other>&& other) {
        Bitmap same;
        same.size_ = std::exchange(other.size_, {});
        same.bits_ = std::move(other.bits_);
        return same;
    }

private:
    template <class>
    friend class Bitmap;

    std::size_t offset(Point p) const {
        assert(bounds().contains(p));
        return static_cast<std::size_t>(std::int64_t{p.y} * size_.width + p.x);
    }

    Size size_;
    std::vector<std::uint32_t> bits_; ///< One 32-bit word per pixel, for SIMD code.
};

/// Straight alpha, as in image files.
using Image = Bitmap<Color>;
/// Premultiplied alpha: a render target or a source of blits.
using Canvas = Bitmap<Premultiplied>;

/// Opaque pixels equal to `color_key` become transparent.
TERRAZZO_API Canvas to_canvas(Image image, std::optional<Color> color_key = {});
TERRAZZO_API Image to_image(Canvas canvas);

} // namespace tz
