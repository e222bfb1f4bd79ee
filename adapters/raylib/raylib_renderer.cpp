#include <terrazzo/adapters/raylib.hpp>

#include "../opengl/api.hpp"

#include <raylib.h>
#include <rlgl.h>

namespace tz {

View to_view(const Camera2D& camera) {
    std::array<int, 4> viewport{};
    reinterpret_cast<decltype(gl::Api::glGetIntegerv)>(rlGetProcAddress("glGetIntegerv"))(gl::Viewport,
                                                                                          viewport.data());
    const Size size{viewport[2], viewport[3]};
    // raylib's 2D projection spans an integer number of units, which high-density scaling may set apart from
    // pixels.
    const Matrix projection = rlGetMatrixProjection();
    const Transform to_pixels = Transform::scaling({size.width / std::round(2 / double{projection.m0}),
                                                    size.height / std::round(-2 / double{projection.m5})});
    return {to_pixels * Transform::rotation(camera.rotation).moved({camera.offset.x, camera.offset.y}) *
                Transform::scaling({camera.zoom, camera.zoom}) *
                Transform::translation({-camera.target.x, -camera.target.y}),
            {0, 0, size.width, size.height}};
}

Result<RaylibRenderer> RaylibRenderer::create(ImageCache images) {
    if (!IsWindowReady())
        return make_error(ErrorCode::DeviceError, "RaylibRenderer::create was called before InitWindow");
    Result<GlRenderer> renderer = GlRenderer::create(rlGetProcAddress, std::move(images));
    if (!renderer)
        return renderer.error();
    return RaylibRenderer(std::move(*renderer));
}

void RaylibRenderer::draw(const DrawList& list) {
    static_cast<RenderSettings&>(renderer_) = *this;
    // raylib defers its drawing, so its batch is flushed wherever the order matters.
    renderer_.draw_custom = [this](std::uint64_t id, const DrawCommand& command) {
        if (draw_custom)
            draw_custom(id, command);
        rlDrawRenderBatchActive();
    };
    rlDrawRenderBatchActive();
    renderer_.draw(list);
}

void RaylibRenderer::draw(Scene& scene, const Camera2D& camera, const DrawOptions& options) {
    list_.clear();
    scene.draw(list_, to_view(camera), options);
    draw(list_);
}

} // namespace tz
