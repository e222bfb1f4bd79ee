#pragma once

#include <terrazzo/adapters/opengl.hpp>
#include <terrazzo/base/export.hpp>
#include <terrazzo/draw/scene.hpp>

struct Camera2D;

namespace tz {

/// Returns the view in which `BeginMode2D(camera)` draws on raylib's current window or render texture.
TERRAZZO_API View to_view(const Camera2D& camera);

/// Draws on raylib's current window or render texture, in order with raylib's own calls and within its
/// scissor rectangle. raylib must use OpenGL 3.3 or ES 3.0. Destroy the renderer before `CloseWindow`.
class TERRAZZO_API RaylibRenderer : public RenderSettings {
public:
    /// Call it after `InitWindow`.
    static Result<RaylibRenderer> create(ImageCache images = ImageCache());

    /// The list is in the pixels of the target, whatever the current mode.
    void draw(const DrawList& list);
    void draw(Scene& scene, const Camera2D& camera, const DrawOptions& options = {});

    const ImageCache& images() const { return renderer_.images(); }

private:
    explicit RaylibRenderer(GlRenderer renderer) : renderer_(std::move(renderer)) {}

    GlRenderer renderer_;
    DrawList list_;
};

} // namespace tz
