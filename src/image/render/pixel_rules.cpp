#include <terrazzo/image/pixel_rules.hpp>

namespace tz {
namespace {

/// The separable blend functions of W3C Compositing and Blending Level 1, on straight colors from 0 to 1.
double evaluate_blend_function(BlendMode mode, double source, double backdrop) {
    const double product = source * backdrop;
    const double screen = source + backdrop - product;
    switch (mode) {
    case BlendMode::Multiply: return product;
    case BlendMode::Screen: return screen;
    case BlendMode::Overlay: return backdrop <= 0.5 ? 2 * product : 2 * screen - 1;
    case BlendMode::HardLight: return source <= 0.5 ? 2 * product : 2 * screen - 1;
    case BlendMode::Darken: return std::min(source, backdrop);
    case BlendMode::Lighten: return std::max(source, backdrop);
    case BlendMode::ColorDodge: return source >= 1 ? 1 : std::min(1.0, backdrop / (1 - source));
    case BlendMode::ColorBurn: return source <= 0 ? 0 : 1 - std::min(1.0, (1 - backdrop) / source);
    case BlendMode::SoftLight: {
        const double brightened =
            backdrop <= 0.25 ? ((16 * backdrop - 12) * backdrop + 4) * backdrop : std::sqrt(backdrop);
        return backdrop +
               (2 * source - 1) * (source <= 0.5 ? backdrop * (1 - backdrop) : brightened - backdrop);
    }
    case BlendMode::Difference: return std::abs(source - backdrop);
    case BlendMode::Exclusion: return screen - product;
    default: return source;
    }
}

} // namespace

Premultiplied composite_pixel(Premultiplied source, Premultiplied backdrop, const Paint& paint) {
    const double texel_alpha = source.a / 255.0;
    const double source_alpha = texel_alpha * paint.tint.a / 255;
    const double backdrop_alpha = backdrop.a / 255.0;
    // The arguments are premultiplied. Tiled clamps the blended value before it applies the opacity.
    const auto blend = [&](double over, double under, double blend_function_value) {
        const double blended = paint.blend == BlendMode::Add
                                   ? over + under
                                   : over * (1 - backdrop_alpha) + under * (1 - source_alpha) +
                                         source_alpha * backdrop_alpha * blend_function_value;
        return static_cast<std::uint8_t>(
            std::lround(255 * std::lerp(under, std::min(blended, 1.0), opacity_byte(paint.opacity) / 255.0)));
    };
    const auto composite_channel = [&](int texel, int under, int tint, int flash) {
        double straight = source.a > 0 ? texel / 255.0 / texel_alpha : 0;
        if (paint.tint != white)
            straight = (texel / 255.0 + 1 - texel_alpha) * tint / 255;
        straight = std::lerp(straight, flash / 255.0, paint.flash.a / 255.0);
        const double straight_backdrop = backdrop.a > 0 ? under / 255.0 / backdrop_alpha : 0;
        return blend(straight * source_alpha, under / 255.0,
                     evaluate_blend_function(paint.blend, straight, straight_backdrop));
    };
    return {composite_channel(source.r, backdrop.r, paint.tint.r, paint.flash.r),
            composite_channel(source.g, backdrop.g, paint.tint.g, paint.flash.g),
            composite_channel(source.b, backdrop.b, paint.tint.b, paint.flash.b),
            blend(source_alpha, backdrop_alpha, 1)};
}

} // namespace tz
