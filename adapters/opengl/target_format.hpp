#pragma once

#include "api.hpp"

namespace tz::gl {

/// What the color buffer of a framebuffer requires of the adapter.
struct TargetFormat {
    /// For a copy of its pixels. OpenGL ES resolves a multisampled buffer only to the same format.
    TexelFormat backdrop;
    /// True if it converts to sRGB whatever is written, and so would blend linear values, unlike Tiled.
    bool forces_srgb = false;

    /// True if a shader must do the blending, on a copy of the target.
    bool needs_backdrop(BlendMode mode) const { return mode != BlendMode::Normal || forces_srgb; }
};

/// For the bound draw framebuffer.
TargetFormat query_target_format(const Api& api);

} // namespace tz::gl
