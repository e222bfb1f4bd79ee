#pragma once

#include <terrazzo/base/executor.hpp>
#include <terrazzo/image/bitmap.hpp>

#include <functional>
#include <string_view>

namespace tz::image {

/// Rows as PNG compresses them: each is a filter byte, left at 0, and then its straight RGBA pixels.
struct PngRows {
    std::uint8_t* bytes = nullptr;
    std::size_t stride = 0;

    std::uint8_t* get_row_pixels(int row) const { return bytes + static_cast<std::size_t>(row) * stride + 1; }
};

/// Fills in the pixels of a strip of the picture.
using StripFiller = std::function<void(const IntRect& strip, const PngRows& rows)>;

/// Partitions an image into horizontal strips that each fit a core's cache.
class Strips {
public:
    explicit Strips(Size size);

    int height() const { return height_; }
    std::size_t count() const { return static_cast<std::size_t>((size_.height + height_ - 1) / height_); }
    IntRect operator[](std::size_t index) const {
        const int top = static_cast<int>(index) * height_;
        return {0, top, size_.width, std::min(height_, size_.height - top)};
    }

private:
    Size size_;
    int height_;
};

/// Encodes a PNG strip by strip on `executor`, with one filler per thread. `write` gets the file in order,
/// from one thread at a time, and stops the work by returning false.
void stream_png(Size size, const Executor& executor, const std::function<StripFiller()>& make_filler,
                const std::function<bool(std::string_view)>& write);

} // namespace tz::image
