#pragma once

/// Layout constants that the C++ code and the shaders share. `programs.cpp` declares them in GLSL.

#include <terrazzo/model/cell.hpp>

namespace tz::gl {

/// `ImagePool` stores square pages of `page_side` texels, `pages_per_row` by `pages_per_row` in each layer.
inline constexpr int page_side_bits = 5;
inline constexpr int page_side = 1 << page_side_bits;
inline constexpr int pages_per_row_bits = 5;
inline constexpr int pages_per_row = 1 << pages_per_row_bits;
inline constexpr int pages_per_layer = pages_per_row * pages_per_row;

/// The width of an `AppearanceTexture`, in texels.
inline constexpr int appearance_width_bits = 10;
inline constexpr int appearance_width = 1 << appearance_width_bits;

/// A cell's flips are its top bits, and its palette index the rest.

inline constexpr int flip_combination_count = 1 << (32 - Cell::index_bits);

/// A frame record is a header followed by one transform for each combination of flips.
inline constexpr int record_header_texels = 2;
inline constexpr int transform_texels = 2;
inline constexpr int record_texels = record_header_texels + flip_combination_count * transform_texels;

} // namespace tz::gl
