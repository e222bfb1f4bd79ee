#pragma once

#include <cstddef>
#include <cstdint>

namespace tz::image {

/// The inflated data of a PNG with 8-bit channels: each row is a filter type and then its filtered pixels.
struct FilteredRows {
    const std::uint8_t* bytes = nullptr; ///< Followed by one byte of padding.
    std::size_t width = 0;
    std::size_t height = 0;
    std::size_t channel_count = 0; ///< 3 for RGB, 4 for RGBA.
};

/// Writes the RGBA pixels of `rows`. Returns false at an invalid filter type, or without vector instructions.
bool unfilter_png_rows(const FilteredRows& rows, std::uint8_t* pixels);

} // namespace tz::image
