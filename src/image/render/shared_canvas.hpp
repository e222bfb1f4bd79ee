#pragma once

#include <terrazzo/image/image_cache.hpp>

namespace tz::image {

/// Returns a pointer to `canvas` that releases `reservation` together with the pixels.
inline std::shared_ptr<const Canvas> share_canvas(Canvas canvas, MemoryReservation reservation) {
    const auto owner =
        std::make_shared<std::pair<MemoryReservation, Canvas>>(std::move(reservation), std::move(canvas));
    return {owner, &owner->second};
}

} // namespace tz::image
