#pragma once

#include "image/codec/decode.hpp"

#include <terrazzo/image/picture.hpp>

namespace tz::image {

/// `Picture::render`, with the caller accounting for the memory of the result.
Result<Image> render_within_budget(const Picture& picture, const ImageCache& images,
                                   const ReservePixels& reserve);

} // namespace tz::image
