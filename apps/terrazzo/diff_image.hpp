#pragma once

#include <terrazzo/image/bitmap.hpp>
#include <terrazzo/level/map_versions.hpp>

namespace tz::cli {

/// Draws the part of both versions that contains the changes, side by side, with the changes outlined.
Result<Image> draw_changes(const Map& before, const Map& after, std::span<const MapChange> changes,
                           const LoadOptions& options);

} // namespace tz::cli
