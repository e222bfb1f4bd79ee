#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace tz::format {

/// Reads cells that are stored as `<tile gid="1"/>` or `<tile/>`, without the cost of an XML node for each.
/// It stops at any other markup, which the XML parser then handles.
class TileElementScanner {
public:
    explicit TileElementScanner(std::string_view text);

    /// Returns the number of gids read, which is less than `gids.size()` if the elements end.
    std::size_t read(std::span<std::uint32_t> gids);
    /// Skips the remaining elements and returns their number.
    std::size_t skip_remaining();
    /// The text after the elements read so far, without leading whitespace.
    std::string_view get_rest() const { return rest_; }

private:
    std::string_view rest_;
};

} // namespace tz::format
