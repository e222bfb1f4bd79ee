#include "image/raster/pixel_kernels.hpp"

#include "base/dispatch.hpp"

#include <bit>
#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "image/raster/pixel_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

static_assert(std::endian::native == std::endian::little, "the kernels expect red in a word's lowest byte");

HWY_BEFORE_NAMESPACE();
namespace tz::image::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

/// Calls `step(lanes, offset)` along a row, with narrower vectors for the end so that nothing beyond it is
/// touched.
template <class Step>
HWY_INLINE void for_each_vector(std::size_t count, const Step& step) {
    const hn::CappedTag<PackedPixel, max_lane_count> wide;
    const hn::CappedTag<PackedPixel, 4> narrow;
    std::size_t x = 0;
    for (; x + hn::Lanes(wide) <= count; x += hn::Lanes(wide))
        step(wide, x);
    for (; x + hn::Lanes(narrow) <= count; x += hn::Lanes(narrow))
        step(narrow, x);
    for (; x < count; ++x)
        step(hn::CappedTag<PackedPixel, 1>(), x);
}

/// `hn::MulAdd` is fused on some instruction sets only, so pixels would depend on the processor.
template <class V>
HWY_INLINE V multiply_add(V a, V b, V addend) {
    return hn::Add(hn::Mul(a, b), addend);
}

/// Replaces each vector of `out` by `combine(lanes, in, out)`.
template <class Combine>
HWY_INLINE void transform_block(Rows<PackedPixel> out, Rows<const PackedPixel> in, Size size,
                                const Combine& combine) {
    // Tiles are narrow, so iterating by columns of vectors gives one long loop instead of many short ones.
    const auto process_column = [&](auto d, std::size_t x) HWY_ATTR {
        PackedPixel* to = out.first + x;
        const PackedPixel* from = in.first + x;
        for (int y = 0; y < size.height; ++y, to += out.stride, from += in.stride)
            hn::StoreU(combine(d, hn::LoadU(d, from), hn::LoadU(d, to)), d, to);
    };
#if HWY_MEM_OPS_MIGHT_FAULT
    const hn::CappedTag<PackedPixel, max_lane_count> d;
    for (; size.width >= max_lane_count;
         size.width -= max_lane_count, out.first += max_lane_count, in.first += max_lane_count)
        for (int y = 0; y < size.height; ++y)
            for (std::size_t x = 0; x < max_lane_count; x += hn::Lanes(d))
                hn::StoreU(combine(d, hn::LoadU(d, in.at(0, y) + x), hn::LoadU(d, out.at(0, y) + x)), d,
                           out.at(0, y) + x);
    for_each_vector(size.width, process_column);
#else
    const hn::CappedTag<PackedPixel, max_lane_count> d;
    std::size_t x = 0;
    for (; x + hn::Lanes(d) <= static_cast<std::size_t>(size.width); x += hn::Lanes(d))
        process_column(d, x);
    const auto tail_mask = hn::FirstN(d, size.width - x);
    for (int y = 0; y < size.height && x < static_cast<std::size_t>(size.width); ++y)
        hn::BlendedStore(combine(d, hn::MaskedLoad(tail_mask, d, in.at(0, y) + x),
                                 hn::MaskedLoad(tail_mask, d, out.at(0, y) + x)),
                         tail_mask, d, out.at(0, y) + x);
#endif
}

#if HWY_TARGET == HWY_SCALAR
/// Without vectors, a word holds two channels at a time with headroom for their products.
template <class D>
using ChannelPairs = D;
#else
template <class D>
using ChannelPairs = hn::Repartition<std::uint16_t, D>;
#endif

/// Two of a pixel's channels, each in 16 bits.
template <class D>
HWY_INLINE auto even_channels(D d, hn::Vec<D> pixels) {
    return hn::BitCast(ChannelPairs<D>(), hn::And(pixels, hn::Set(d, 0x00FF00FF)));
}

template <class D>
HWY_INLINE auto odd_channels(D d, hn::Vec<D> pixels) {
    if constexpr (HWY_TARGET == HWY_SCALAR)
        return even_channels(d, hn::ShiftRight<8>(pixels));
    else
        return hn::ShiftRight<8>(hn::BitCast(ChannelPairs<D>(), pixels));
}

/// Copies `factor` to both 16-bit halves of each lane.
template <class D>
HWY_INLINE auto broadcast_to_pair(D, hn::Vec<D> factor) {
    return hn::BitCast(ChannelPairs<D>(),
                       HWY_TARGET == HWY_SCALAR ? factor : hn::Or(factor, hn::ShiftLeft<16>(factor)));
}

template <class D>
HWY_INLINE auto broadcast_alpha(D d, hn::Vec<D> pixels) {
#if HWY_TARGET == HWY_SCALAR
    return broadcast_to_pair(d, hn::ShiftRight<24>(pixels));
#else
    HWY_ALIGN static constexpr PackedPixel alpha_bytes[4] = {0x80038003, 0x80078007, 0x800B800B, 0x800F800F};
    return hn::BitCast(ChannelPairs<D>(), hn::TableLookupBytesOr0(pixels, hn::LoadDup128(d, alpha_bytes)));
#endif
}

/// Pixels from the top bytes of their channels' products.
template <class D, class V = hn::Vec<D>>
HWY_INLINE V pack_high_bytes(D d, V even, V odd) {
    return hn::OrAnd(hn::BitCast(d, odd_channels(d, even)), odd, hn::Set(d, 0xFF00FF00));
}

/// Every channel times `factors` / 255, rounded to nearest. Any rounding bias would accumulate over layers.
template <class D, class V = hn::Vec<D>>
HWY_INLINE V scale_channels(D d, V pixels, hn::Vec<ChannelPairs<D>> factors) {
    const auto product = [&](auto channels) HWY_ATTR {
        return hn::Add(hn::Mul(channels, factors), hn::BitCast(ChannelPairs<D>(), hn::Set(d, 0x00800080)));
    };
    const auto even = product(even_channels(d, pixels));
    const auto odd = product(odd_channels(d, pixels));
#if HWY_TARGET == HWY_SCALAR
    return pack_high_bytes(d, hn::Add(even, odd_channels(d, even)), hn::Add(odd, odd_channels(d, odd)));
#else
    const auto reciprocal_255 = hn::Set(ChannelPairs<D>(), 257);
    return hn::BitCast(
        d, hn::Or(hn::MulHigh(even, reciprocal_255), hn::ShiftLeft<8>(hn::MulHigh(odd, reciprocal_255))));
#endif
}

/// From `a` to `b` as `weight` goes from 0 to 256.
template <class D, class V = hn::Vec<D>>
HWY_INLINE V lerp_pixels(D d, V a, V b, V weight) {
    const auto mix = [&](auto from, auto to) HWY_ATTR {
        const auto sum =
            hn::Add(hn::ShiftLeft<8>(from), hn::Mul(hn::Sub(to, from), broadcast_to_pair(d, weight)));
        return hn::Add(hn::BitCast(d, sum), hn::Set(d, 0x00800080));
    };
    return pack_high_bytes(d, mix(even_channels(d, a), even_channels(d, b)),
                           mix(odd_channels(d, a), odd_channels(d, b)));
}

/// Channel 0 to 3 of the pixels, from 0 to 1.
template <class D>
HWY_INLINE auto extract_channel(D d, hn::Vec<D> pixels, int index) {
    const hn::Rebind<float, D> f;
    const auto byte = hn::And(hn::ShiftRightSame(pixels, 8 * index), hn::Set(d, 255));
    return hn::Mul(hn::ConvertTo(f, hn::BitCast(hn::RebindToSigned<D>(), byte)), hn::Set(f, 1.0F / 255));
}

/// Makes pixels of `alpha` and of `color(index)` for each of the three color channels, none of which may
/// exceed `max_color`.
template <class D, class F, class ColorOf>
HWY_INLINE auto pack_channels(D d, F alpha, F max_color, const ColorOf& color) {
    const hn::Rebind<float, D> f;
    const auto byte = [&](F value) HWY_ATTR {
        return hn::BitCast(d, hn::NearestInt(hn::Mul(value, hn::Set(f, 255))));
    };
    auto pixels = hn::ShiftLeft<24>(byte(alpha));
    for (int index = 0; index < 3; ++index)
        pixels = hn::Or(pixels, hn::ShiftLeftSame(
                                    byte(hn::Min(hn::Max(color(index), hn::Zero(f)), max_color)), 8 * index));
    return pixels;
}

template <class DF, class F = hn::Vec<DF>>
HWY_INLINE F divide_safely(DF f, F numerator, F denominator) {
    return hn::Div(numerator, hn::Max(denominator, hn::Set(f, 1e-6F)));
}

/// The blend function of `mode`, for a straight source color `s` and backdrop color `b`.
template <class DF, class F = hn::Vec<DF>>
HWY_INLINE F blend_function(DF f, BlendMode mode, F s, F b) {
    const F one = hn::Set(f, 1);
    const F half = hn::Set(f, 0.5F);
    const F product = hn::Mul(s, b);
    const F screen = hn::Sub(hn::Add(s, b), product);
    const auto hard_light = [&](F test) HWY_ATTR {
        return hn::IfThenElse(hn::Le(test, half), hn::Add(product, product),
                              hn::Sub(hn::Add(screen, screen), one));
    };
    switch (mode) {
    case BlendMode::Multiply: return product;
    case BlendMode::Screen: return screen;
    case BlendMode::Overlay: return hard_light(b);
    case BlendMode::HardLight: return hard_light(s);
    case BlendMode::Darken: return hn::Min(s, b);
    case BlendMode::Lighten: return hn::Max(s, b);
    case BlendMode::Difference: return hn::AbsDiff(s, b);
    case BlendMode::Exclusion: return hn::Sub(screen, product);
    case BlendMode::ColorDodge:
        return hn::IfThenElse(hn::Ge(s, one), one, hn::Min(one, divide_safely(f, b, hn::Sub(one, s))));
    case BlendMode::ColorBurn:
        return hn::IfThenZeroElse(hn::Le(s, hn::Zero(f)),
                                  hn::Sub(one, hn::Min(one, divide_safely(f, hn::Sub(one, b), s))));
    case BlendMode::SoftLight: {
        const F cubic =
            hn::Mul(b, multiply_add(b, multiply_add(b, hn::Set(f, 16), hn::Set(f, -12)), hn::Set(f, 4)));
        const F brightened = hn::IfThenElse(hn::Le(b, hn::Set(f, 0.25F)), cubic, hn::Sqrt(b));
        const F delta = hn::IfThenElse(hn::Le(s, half), hn::Mul(b, hn::Sub(one, b)), hn::Sub(brightened, b));
        return multiply_add(hn::Sub(hn::Add(s, s), one), delta, b);
    }
    default: return s;
    }
}

template <class D, class V = hn::Vec<D>>
HWY_INLINE V blend_pixels(D d, V source, V backdrop, BlendMode mode, float opacity) {
    const hn::Rebind<float, D> f;
    using F = hn::Vec<decltype(f)>;
    const F one = hn::Set(f, 1);
    const F source_alpha = extract_channel(d, source, 3);
    const F backdrop_alpha = extract_channel(d, backdrop, 3);
    const F overlap = hn::Mul(source_alpha, backdrop_alpha);
    const auto apply_opacity = [&](F full, F before) HWY_ATTR {
        return multiply_add(hn::Sub(hn::Min(full, one), before), hn::Set(f, opacity), before);
    };
    const F sum = hn::Add(source_alpha, backdrop_alpha);
    const F alpha = apply_opacity(mode == BlendMode::Add ? sum : hn::Sub(sum, overlap), backdrop_alpha);
    return pack_channels(d, alpha, alpha, [&](int index) HWY_ATTR {
        const F s = extract_channel(d, source, index);
        const F b = extract_channel(d, backdrop, index);
        if (mode == BlendMode::Add)
            return apply_opacity(hn::Add(s, b), b);
        const F disjoint_color =
            multiply_add(s, hn::Sub(one, backdrop_alpha), hn::Mul(b, hn::Sub(one, source_alpha)));
        const F overlap_color =
            blend_function(f, mode, divide_safely(f, s, source_alpha), divide_safely(f, b, backdrop_alpha));
        return apply_opacity(multiply_add(overlap, overlap_color, disjoint_color), b);
    });
}

HWY_NOINLINE void blend_in_mode(Rows<PackedPixel> target, Rows<const PackedPixel> source, Size size,
                                BlendMode mode, float opacity) {
    transform_block(target, source, size, [&](auto d, auto foreground, auto background) HWY_ATTR {
        return blend_pixels(d, foreground, background, mode, opacity);
    });
}

void copy(Rows<PackedPixel> target, Rows<const PackedPixel> source, Size size) {
    transform_block(target, source, size, [](auto, auto foreground, auto) HWY_ATTR { return foreground; });
}

void copy_masked(Rows<PackedPixel> target, Rows<const PackedPixel> source, Size size) {
    transform_block(target, source, size, [](auto d, auto foreground, auto background) HWY_ATTR {
        return hn::IfThenElse(hn::Eq(foreground, hn::Zero(d)), background, foreground);
    });
}

void blend(Rows<PackedPixel> target, Rows<const PackedPixel> source, Size size, BlendMode mode, int opacity) {
    // Transparent and opaque vectors are not special-cased: a mispredicted branch costs more than the
    // arithmetic.
    const auto over = [](auto d, auto foreground, auto background) HWY_ATTR {
        return hn::Add(foreground, scale_channels(d, background, broadcast_alpha(d, hn::Not(foreground))));
    };
    if (mode != BlendMode::Normal)
        blend_in_mode(target, source, size, mode, static_cast<float>(opacity) / 255);
    else if (opacity == 255)
        transform_block(target, source, size, over);
    else
        transform_block(target, source, size, [&](auto d, auto foreground, auto background) HWY_ATTR {
            return over(d,
                        scale_channels(d, foreground,
                                       broadcast_to_pair(d, hn::Set(d, static_cast<PackedPixel>(opacity)))),
                        background);
        });
}

/// A tint and a flash, ready to apply.
class Shading {
public:
    Shading(Color tint, Color flash)
        : tinted_(tint != white), tint_(normalize_color(tint)), flash_(normalize_color(flash)) {}

    bool is_enabled() const { return tinted_ || flash_[3] > 0; }

    template <class D, class V = hn::Vec<D>>
    HWY_INLINE V operator()(D d, V pixels) const {
        const hn::Rebind<float, D> f;
        const auto source_alpha = extract_channel(d, pixels, 3);
        const auto alpha = hn::Mul(source_alpha, hn::Set(f, tint_[3]));
        return pack_channels(d, alpha, alpha, [&](int index) HWY_ATTR {
            auto value = extract_channel(d, pixels, index);
            if (tinted_)
                value = hn::Mul(hn::Add(value, hn::Sub(hn::Set(f, 1), source_alpha)),
                                hn::Mul(alpha, hn::Set(f, tint_[index])));
            return multiply_add(hn::Sub(hn::Mul(alpha, hn::Set(f, flash_[index])), value),
                                hn::Set(f, flash_[3]), value);
        });
    }

private:
    static std::array<float, 4> normalize_color(Color c) {
        return {c.r / 255.0F, c.g / 255.0F, c.b / 255.0F, c.a / 255.0F};
    }

    bool tinted_;
    std::array<float, 4> tint_;
    std::array<float, 4> flash_;
};

void shade(Rows<PackedPixel> out, Rows<const PackedPixel> in, Size size, Color tint, Color flash) {
    const Shading shading(tint, flash);
    transform_block(out, in, size, [&](auto d, auto pixels, auto) HWY_ATTR { return shading(d, pixels); });
}

/// One coordinate of a row of samples. The integer part of its start is kept separately, which preserves
/// float precision in a large image.
struct SampleAxis {
    int integer_part;
    float fraction;
    float step;
    int last;

    SampleAxis(double start, double per_pixel, int size)
        : integer_part(floor_to_int(start)), fraction(static_cast<float>(start - std::floor(start))),
          step(static_cast<float>(std::clamp(per_pixel, -1e6, 1e6))), last(size - 1) {}

    template <class D>
    HWY_INLINE auto get_relative_positions(D, std::size_t x) const {
        const hn::Rebind<float, D> f;
        return multiply_add(hn::Add(hn::Iota(f, 0), hn::Set(f, static_cast<float>(x))), hn::Set(f, step),
                            hn::Set(f, fraction));
    }
    /// Returns the clamped source indices `floor(position) + offset`.
    template <class D, class F>
    HWY_INLINE auto get_indices(D, F position, int offset) const {
        const hn::RebindToSigned<D> i;
        const auto index = hn::Add(hn::ConvertTo(i, hn::Floor(position)), hn::Set(i, integer_part + offset));
        return hn::Min(hn::Max(index, hn::Zero(i)), hn::Set(i, last));
    }
    template <class D, class F>
    HWY_INLINE auto weight(D d, F position) const {
        const auto fractional = hn::Sub(position, hn::Floor(position));
        return hn::BitCast(d, hn::NearestInt(hn::Mul(fractional, hn::Set(hn::Rebind<float, D>(), 256))));
    }
};

/// Reads a source at the points of a grid. Shading comes before filtering, or a tint would give transparent
/// edges a light fringe.
class GridSampler {
public:
    explicit GridSampler(const SampleGrid& grid)
        : grid_(grid), smooth_(grid.sampling == Sampling::Smooth),
          start_(smooth_ ? grid.start - Vec2{0.5, 0.5} : grid.start), shading_(grid.tint, grid.flash) {}

    void sample_rotated(Rows<PackedPixel> out, Size size) const {
        for (int y = 0; y < size.height; ++y) {
            const auto [begin, end] = grid_.row_spans ? grid_.row_spans[y] : PixelSpan{0, size.width};
            if (grid_.row_spans)
                for (std::size_t x = 0; x < static_cast<std::size_t>(size.width); x += hn::Lanes(d))
                    hn::StoreU(hn::Zero(d), d, out.at(0, y) + x);
            const Vec2 start = start_ + grid_.y_step * y + grid_.x_step * begin;
            const SampleAxis u(start.x, grid_.x_step.x, grid_.size.width);
            const SampleAxis v(start.y, grid_.x_step.y, grid_.size.height);
            for (std::size_t x = 0; x < static_cast<std::size_t>(end - begin); x += hn::Lanes(d)) {
                const V pixels = read_at(u, v, x);
                hn::StoreU(hn::IfThenElseZero(hn::FirstN(d, end - begin - x), pixels), d,
                           out.at(begin, y) + x);
            }
        }
    }

    /// For an axis-aligned grid. A column of vectors reads the same indices of every row, usually by a
    /// shuffle instead of a gather, and filters each source row only once.
    void sample_axis_aligned(Rows<PackedPixel> out, Size size) const {
        const SampleAxis u(start_.x, grid_.x_step.x, grid_.size.width);
        const hn::RebindToSigned<D> di;
        const int lanes = static_cast<int>(hn::Lanes(d));
        for (int x = 0; x < size.width; x += lanes) {
            const auto u_position = u.get_relative_positions(d, x);
            const auto left = u.get_indices(d, u_position, 0);
            const auto right = smooth_ ? u.get_indices(d, u_position, 1) : left;
            const V weight = u.weight(d, u_position);
            const int first = std::min(hn::GetLane(hn::MinOfLanes(di, left)), grid_.size.width - lanes);
            if (first >= 0 && hn::AllTrue(di, hn::Lt(right, hn::Set(di, first + lanes)))) {
                const auto left_lanes = hn::IndicesFromVec(d, hn::Sub(left, hn::Set(di, first)));
                const auto right_lanes = hn::IndicesFromVec(d, hn::Sub(right, hn::Set(di, first)));
                process_column({out.at(x, 0), out.stride}, size.height, [&](const PackedPixel* row) HWY_ATTR {
                    const V pixels = apply_shading(hn::LoadU(d, row + first));
                    const V nearest = hn::TableLookupLanes(pixels, left_lanes);
                    return smooth_
                               ? lerp_pixels(d, nearest, hn::TableLookupLanes(pixels, right_lanes), weight)
                               : nearest;
                });
            } else {
                process_column({out.at(x, 0), out.stride}, size.height, [&](const PackedPixel* row) HWY_ATTR {
                    const V nearest = apply_shading(hn::GatherIndex(d, row, left));
                    return smooth_ ? lerp_pixels(d, nearest, apply_shading(hn::GatherIndex(d, row, right)),
                                                 weight)
                                   : nearest;
                });
            }
        }
    }

private:
    using D = hn::CappedTag<PackedPixel, max_lane_count>;
    using V = hn::Vec<D>;
    static constexpr D d{};

    HWY_INLINE V apply_shading(V pixels) const {
        return shading_.is_enabled() ? shading_(d, pixels) : pixels;
    }

    HWY_INLINE V read_at(const SampleAxis& u, const SampleAxis& v, std::size_t x) const {
        const auto u_position = u.get_relative_positions(d, x);
        const auto v_position = v.get_relative_positions(d, x);
        const auto stride = hn::Set(hn::RebindToSigned<D>(), static_cast<int>(grid_.source.stride));
        const auto upper = hn::Mul(v.get_indices(d, v_position, 0), stride);
        const auto left = u.get_indices(d, u_position, 0);
        if (!smooth_)
            return gather(hn::Add(upper, left));
        const auto lower = hn::Mul(v.get_indices(d, v_position, 1), stride);
        const auto right = u.get_indices(d, u_position, 1);
        const V weight = u.weight(d, u_position);
        return lerp_pixels(
            d, lerp_pixels(d, gather(hn::Add(upper, left)), gather(hn::Add(upper, right)), weight),
            lerp_pixels(d, gather(hn::Add(lower, left)), gather(hn::Add(lower, right)), weight),
            v.weight(d, v_position));
    }

    HWY_INLINE V gather(hn::Vec<hn::RebindToSigned<D>> index) const {
        return apply_shading(hn::GatherIndex(d, grid_.source.first, index));
    }

    template <class ReadRow>
    HWY_INLINE void process_column(Rows<PackedPixel> out, int height, const ReadRow& read_row) const {
        constexpr double one = 1 << 30;
        const auto read = [&](std::int64_t row) HWY_ATTR {
            return read_row(grid_.source.at(
                0, static_cast<int>(std::clamp<std::int64_t>(row, 0, grid_.size.height - 1))));
        };
        const auto step = static_cast<std::int64_t>(std::clamp(grid_.y_step.y, -1e6, 1e6) * one);
        auto position = static_cast<std::int64_t>(std::clamp(start_.y, -1e9, 1e9) * one);
        std::int64_t cached_row = INT32_MIN;
        V upper = hn::Zero(d);
        V lower = upper;
        for (int y = 0; y < height; ++y, position += step) {
            if (const std::int64_t row = position >> 30; row != cached_row) {
                upper = smooth_ && row == cached_row + 1 ? lower : read(row);
                lower = smooth_ ? read(row + 1) : upper;
                cached_row = row;
            }
            const auto weight = static_cast<PackedPixel>(((position >> 21 & 511) + 1) >> 1);
            hn::StoreU(smooth_ ? lerp_pixels(d, upper, lower, hn::Set(d, weight)) : upper, d, out.at(0, y));
        }
    }

    const SampleGrid grid_;
    const bool smooth_;
    const Vec2 start_;
    const Shading shading_;
};

void sample(Rows<PackedPixel> out, Size size, const SampleGrid& grid) {
    if (grid.x_step.y == 0 && grid.y_step.x == 0 && !grid.row_spans)
        GridSampler(grid).sample_axis_aligned(out, size);
    else
        GridSampler(grid).sample_rotated(out, size);
}

void premultiply(PackedPixel* pixels, std::size_t count, PackedPixel key) {
    for_each_vector(count, [&](auto d, std::size_t x) HWY_ATTR {
        const auto straight = hn::LoadU(d, pixels + x);
        const auto product =
            scale_channels(d, hn::Or(straight, hn::Set(d, 0xFF000000)), broadcast_alpha(d, straight));
        hn::StoreU(hn::IfThenZeroElse(hn::Eq(straight, hn::Set(d, key)), product), d, pixels + x);
    });
}

void unpremultiply(std::uint8_t* out, const PackedPixel* in, std::size_t count) {
    for_each_vector(count, [&](auto d, std::size_t x) HWY_ATTR {
        const hn::Rebind<float, decltype(d)> f;
        auto pixels = hn::LoadU(d, in + x);
        if (!hn::AllTrue(d, hn::Or(hn::Eq(pixels, hn::Zero(d)),
                                   hn::Eq(hn::ShiftRight<24>(pixels), hn::Set(d, 255))))) {
            const auto alpha = extract_channel(d, pixels, 3);
            const auto inverse = divide_safely(f, hn::Set(f, 1), alpha);
            pixels = pack_channels(d, alpha, hn::Set(f, 1), [&](int index) HWY_ATTR {
                return hn::Mul(extract_channel(d, pixels, index), inverse);
            });
        }
        // The copy compiles to one store, which unlike StoreU may start within a word.
        HWY_ALIGN PackedPixel lanes[max_lane_count];
        hn::Store(pixels, d, lanes);
        std::memcpy(out + x * sizeof(PackedPixel), lanes, hn::Lanes(d) * sizeof(PackedPixel));
    });
}

const PixelKernels* get_kernel_table() {
    static constexpr PixelKernels table{copy, copy_masked, blend, shade, sample, premultiply, unpremultiply};
    return &table;
}

} // namespace
} // namespace tz::image::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tz::image {

const PixelKernels& get_pixel_kernels() {
    static const PixelKernels* const kernels = TERRAZZO_SELECT_KERNEL(get_kernel_table)();
    return *kernels;
}

} // namespace tz::image
#endif
