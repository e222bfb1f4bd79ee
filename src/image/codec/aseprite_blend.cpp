#include "image/codec/aseprite_blend.hpp"

#include <terrazzo/image/pixel_rules.hpp>

#include <algorithm>
#include <array>
#include <cmath>

namespace tz::image {
namespace {

/// From 0 to 255.
using Rgb = std::array<double, 3>;

Rgb to_rgb(const auto& color) {
    return {static_cast<double>(color.r), static_cast<double>(color.g), static_cast<double>(color.b)};
}

double get_luminosity(const Rgb& color) {
    return 0.3 * color[0] + 0.59 * color[1] + 0.11 * color[2];
}

/// Returns `color` with the luminosity of `reference`, desaturated as far as the range of a channel requires.
Rgb copy_luminosity(Rgb color, const Rgb& reference) {
    const double luminosity = get_luminosity(reference);
    const double previous = get_luminosity(color);
    const auto [minimum, maximum] = std::ranges::minmax(color);
    double scale = 1;
    if (previous - minimum > luminosity)
        scale = luminosity / (previous - minimum);
    else if (maximum - previous > 255 - luminosity)
        scale = (255 - luminosity) / std::max(maximum - previous, 1e-9);
    for (double& channel : color)
        channel = luminosity + (channel - previous) * scale;
    return color;
}

Rgb copy_saturation(Rgb color, const Rgb& reference) {
    const auto [minimum, maximum] = std::ranges::minmax(color);
    const double saturation = std::ranges::max(reference) - std::ranges::min(reference);
    for (double& channel : color)
        channel = maximum > minimum ? (channel - minimum) * saturation / (maximum - minimum) : 0;
    return color;
}

/// Blends two colors as if they were opaque.
Rgb blend_opaque(Color source_color, Color backdrop_color, AsepriteBlendMode mode) {
    const Rgb source = to_rgb(source_color);
    const Rgb backdrop = to_rgb(backdrop_color);
    const auto blend_channels = [&](auto blend) {
        return Rgb{blend(source[0], backdrop[0]), blend(source[1], backdrop[1]),
                   blend(source[2], backdrop[2])};
    };
    switch (mode) {
    case AsepriteBlendMode::Normal: return source;
    case AsepriteBlendMode::Hue: return copy_luminosity(copy_saturation(source, backdrop), backdrop);
    case AsepriteBlendMode::Saturation: return copy_luminosity(copy_saturation(backdrop, source), backdrop);
    case AsepriteBlendMode::Color: return copy_luminosity(source, backdrop);
    case AsepriteBlendMode::Luminosity: return copy_luminosity(backdrop, source);
    case AsepriteBlendMode::Addition:
        return blend_channels([](double s, double b) { return std::min(b + s, 255.0); });
    case AsepriteBlendMode::Subtract:
        return blend_channels([](double s, double b) { return std::max(b - s, 0.0); });
    case AsepriteBlendMode::Divide:
        return blend_channels([](double s, double b) { return b == 0 ? 0 : b >= s ? 255 : 255 * b / s; });
    default: break;
    }
    // From Multiply to Exclusion, the modes are Tiled's, in the same order.
    const Paint paint{.blend = static_cast<BlendMode>(std::to_underlying(mode) + 1)};
    source_color.a = backdrop_color.a = 255;
    return to_rgb(composite_pixel(premultiplied(source_color), premultiplied(backdrop_color), paint));
}

} // namespace

Color blend_aseprite_pixel(Color source, Color backdrop, AsepriteBlendMode mode, double opacity) {
    const double source_alpha = source.a / 255.0 * opacity;
    if (source_alpha == 0)
        return backdrop;
    if (source_alpha == 1 && mode == AsepriteBlendMode::Normal)
        return source;
    const double backdrop_alpha = backdrop.a / 255.0;
    const double alpha = std::lerp(backdrop_alpha, 1, source_alpha);
    const Rgb blended = blend_opaque(source, backdrop, mode);
    const auto to_byte = [](double value) {
        return static_cast<std::uint8_t>(std::clamp(value + 0.5, 0.0, 255.0));
    };
    const auto composite_channel = [&](std::size_t channel) {
        const double mixed = std::lerp(to_rgb(source)[channel], blended[channel], backdrop_alpha);
        return to_byte(std::lerp(to_rgb(backdrop)[channel], mixed, source_alpha / alpha));
    };
    return {composite_channel(0), composite_channel(1), composite_channel(2), to_byte(255 * alpha)};
}

} // namespace tz::image
