#pragma once

#include <terrazzo/image/bitmap.hpp>
#include <terrazzo/model/image_ref.hpp>

namespace tz::image {

bool is_built_in(const ImageRef& image);
/// The result has the size `image.size`.
Canvas make_built_in_image(const ImageRef& image);

} // namespace tz::image
