#pragma once

/// The geometry of a text box, which every implementation of `draw_text_box` shares.

#include <terrazzo/model/object.hpp>

#include <cmath>

namespace tz::image {

/// The largest side of a rasterized text box, in pixels.
inline constexpr double max_text_side = 4096;

/// Returns the fraction of the box's free space that precedes the text on each axis.
inline Vec2 get_alignment(const Text& text) {
    return {text.horizontal == HorizontalAlignment::Justify ? 0 : static_cast<int>(text.horizontal) / 2.0,
            static_cast<int>(text.vertical) / 2.0};
}

/// Returns how much of `box_extent` to allocate for lines that span `text_extent`, so that a large box does
/// not reduce the scale. The offset in the box is an integer, so that the text is not resampled at scale 1.
inline double get_used_extent(const Text& text, double box_extent, double text_extent) {
    // The margin is for glyphs that exceed their metrics.
    const double extent = std::ceil(text_extent) + 2.0 * text.pixel_size;
    return extent + 2 >= box_extent ? box_extent : extent + std::fmod(box_extent - extent, 2);
}

} // namespace tz::image
