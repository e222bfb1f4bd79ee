#pragma once

#include <terrazzo/model/color.hpp>
#include <terrazzo/model/geometry.hpp>

#include <memory>
#include <optional>
#include <string>

namespace tz {

/// An image that a file names or embeds. The model holds no pixels.
struct ImageRef {
    std::string path; ///< Resolved; empty if embedded or absent. It may name a map.
    std::shared_ptr<const std::string> embedded; ///< The bytes of an image file.
    Size size;                                   ///< The actual size; 0×0 if the image is missing.
    Size declared_size;                          ///< The size stated in the referring file; 0×0 if absent.
    std::optional<Color> color_key;              ///< Opaque pixels of this color become transparent.

    /// True if an image is named or embedded, even if its file is missing.
    explicit operator bool() const { return !path.empty() || embedded; }
};

} // namespace tz
