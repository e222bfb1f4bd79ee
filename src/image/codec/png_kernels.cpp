#include "image/codec/png_kernels.hpp"

#include "base/dispatch.hpp"

#include <cstring>
#include <vector>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "image/codec/png_kernels.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace tz::image::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

#if HWY_TARGET == HWY_SCALAR

bool unfilter_png_rows(const FilteredRows&, std::uint8_t*) {
    return false;
}

#else

/// Each pixel depends on its left neighbor, so a vector holds the channels of one pixel.
using PixelBytes = hn::Full32<std::uint8_t>;
using Channels = hn::Full64<std::int16_t>;

enum class PngFilter : std::uint8_t { None, Sub, Up, Average, Paeth };

template <PngFilter Filter>
HWY_INLINE hn::Vec<Channels> predict_pixel(hn::Vec<Channels> left, hn::Vec<Channels> above,
                                           hn::Vec<Channels> above_left) {
    switch (Filter) {
    case PngFilter::None: return hn::Zero(Channels());
    case PngFilter::Sub: return left;
    case PngFilter::Up: return above;
    case PngFilter::Average: return hn::ShiftRight<1>(hn::Add(left, above));
    case PngFilter::Paeth: break;
    }
    const auto left_error = hn::Abs(hn::Sub(above, above_left));
    const auto above_error = hn::Abs(hn::Sub(left, above_left));
    const auto corner_error = hn::Abs(hn::Add(left, hn::Sub(hn::Sub(above, above_left), above_left)));
    return hn::IfThenElse(hn::Gt(left_error, hn::Min(above_error, corner_error)),
                          hn::IfThenElse(hn::Gt(above_error, corner_error), above_left, above), left);
}

template <PngFilter Filter>
void unfilter_row(FilteredRows row, const std::uint8_t* previous, std::uint8_t* pixels) {
    const PixelBytes bytes;
    const Channels channels;
    if (Filter == PngFilter::None && row.channel_count == 4) {
        std::memcpy(pixels, row.bytes, 4 * row.width);
        return;
    }
    const std::uint8_t alpha_bytes[4] = {0, 0, 0,
                                         static_cast<std::uint8_t>(row.channel_count == 3 ? 255 : 0)};
    const auto missing_alpha = hn::LoadU(bytes, alpha_bytes);
    auto left = hn::Zero(channels);
    auto above_left = left;
    for (std::size_t x = 0; x < row.width; ++x) {
        const auto above = hn::PromoteTo(channels, hn::LoadU(bytes, previous + 4 * x));
        const auto residual = hn::PromoteTo(channels, hn::LoadU(bytes, row.bytes + row.channel_count * x));
        left = hn::And(hn::Add(residual, predict_pixel<Filter>(left, above, above_left)),
                       hn::Set(channels, 255));
        hn::StoreU(hn::Or(hn::DemoteTo(bytes, left), missing_alpha), bytes, pixels + 4 * x);
        above_left = above;
    }
}

bool unfilter_png_rows(const FilteredRows& rows, std::uint8_t* pixels) {
    using enum PngFilter;
    constexpr std::array unfilters{unfilter_row<None>, unfilter_row<Sub>, unfilter_row<Up>,
                                   unfilter_row<Average>, unfilter_row<Paeth>};
    const std::vector<std::uint8_t> zero_row(4 * rows.width);
    const std::uint8_t* previous = zero_row.data();
    for (std::size_t y = 0; y < rows.height; ++y, previous = pixels, pixels += 4 * rows.width) {
        const std::uint8_t* row = rows.bytes + y * (1 + rows.channel_count * rows.width);
        if (row[0] >= unfilters.size())
            return false;
        unfilters[row[0]]({row + 1, rows.width, 1, rows.channel_count}, previous, pixels);
    }
    return true;
}

#endif

} // namespace tz::image::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tz::image {

bool unfilter_png_rows(const FilteredRows& rows, std::uint8_t* pixels) {
    static const auto kernel = TERRAZZO_SELECT_KERNEL(unfilter_png_rows);
    return kernel(rows, pixels);
}

} // namespace tz::image
#endif
