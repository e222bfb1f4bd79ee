#pragma once

#include <terrazzo/model/color.hpp>

#include <cstdint>

namespace tz::image {

/// The values are those of the file format.
enum class AsepriteBlendMode : std::uint16_t {
    Normal,
    Multiply,
    Screen,
    Overlay,
    Darken,
    Lighten,
    ColorDodge,
    ColorBurn,
    HardLight,
    SoftLight,
    Difference,
    Exclusion,
    Hue,
    Saturation,
    Color,
    Luminosity,
    Addition,
    Subtract,
    Divide,
};

/// Returns `source`, with its alpha multiplied by `opacity`, composited over `backdrop`.
Color blend_aseprite_pixel(Color source, Color backdrop, AsepriteBlendMode mode, double opacity);

} // namespace tz::image
