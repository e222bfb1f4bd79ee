#pragma once

#include <cstddef>
#include <cstdint>

namespace tz {

/// Resource limits for untrusted input. Exceeding one is an error that names the limit. `memory_bytes`
/// applies to a whole operation, and the others to each file.
struct Limits {
    /// The size of one file, and of the names and points that its objects copy from templates.
    std::size_t file_bytes = std::size_t{1} << 29;
    /// The total number of cells that a map's layers and chunks declare. Also bounds decompression, at four
    /// bytes per cell.
    std::int64_t cells = std::int64_t{1} << 28;
    /// The objects in any one file.
    std::int64_t objects = std::int64_t{1} << 22;
    /// Width times height of any one image.
    std::int64_t image_pixels = std::int64_t{1} << 28;
    /// The depth of groups, and of class and list values.
    int nesting = 100;
    /// The length of a chain of file references, as when a tileset's image is a map.
    int reference_depth = 16;
    /// The memory that one load, render or automapping run may allocate, across all the files that it opens.
    /// The default is 2 GiB, or 1 GiB where addresses have 32 bits.
    std::uint64_t memory_bytes = std::uint64_t{1} << (sizeof(void*) < 8 ? 30 : 31);

    friend bool operator==(const Limits&, const Limits&) = default;
};

} // namespace tz
