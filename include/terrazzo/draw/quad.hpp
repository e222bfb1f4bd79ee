#pragma once

#include <terrazzo/base/export.hpp>
#include <terrazzo/model/image_ref.hpp>

#include <cstdint>
#include <string_view>

namespace tz {

/// The paths of two images that are not files, and that `ImageCache` makes at the `ImageRef`'s size: plain
/// white, and the crossed box that Tiled shows for a tile that does not exist.
inline constexpr std::string_view white_image_path = ":/white";
inline constexpr std::string_view missing_tile_path = ":/missing-tile";

/// A white 1x1 image, for solid rectangles.
TERRAZZO_API const ImageRef& white_pixel();

/// What is known about the alpha of a rectangle of pixels, so that a renderer need not scan it.
enum class AlphaHint : std::uint8_t { Unknown, Mixed, Opaque };

/// A rectangle of an image, with its transform relative to the position at which it is drawn.
struct Quad {
    const ImageRef* image = nullptr;
    IntRect source;      ///< In the image's pixels. Sampling must not read outside it.
    Transform transform; ///< From pixels of `source`, measured from its top-left corner.
    float opacity = 1;
    bool takes_tint = true;    ///< False for the marker of a missing tile.
    Color tint = white;        ///< Multiplies the tint of the command's `Paint`.
    Color flash = transparent; ///< Replaces the flash of the command's `Paint`, unless it is transparent.
    AlphaHint alpha_hint = AlphaHint::Unknown;

    Rect bounds() const {
        return transform.bounds({0, 0, to_vec2(source.size()).x, to_vec2(source.size()).y});
    }
};

} // namespace tz
