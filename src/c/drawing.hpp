#pragma once

#include "c/guard.hpp"
#include "c/loading.hpp"

#include <terrazzo/c/renderer.h>
#include <terrazzo/draw/scene.hpp>
#include <terrazzo/image/mesh_renderer.hpp>
#include <terrazzo/image/render_settings.hpp>

struct tz_image {
    std::shared_ptr<const tz::ImageRef> value;
};

struct tz_draw_list {
    /// A level or a world that the commands point into.
    struct Source {
        std::shared_ptr<tz::c::Guard> guard;
        std::uint64_t version = 0;
    };

    tz::DrawList value;
    std::vector<Source> sources;
    std::vector<tz::Sprite> sprites;
    bool is_in_use = false;

    tz_status check() const { return is_in_use ? TZ_ERROR_BUSY : TZ_OK; }
};

struct tz_renderer {
    enum class Kind { Cpu, Mesh, OpenGl, Raylib };

    const Kind kind;
    bool is_in_use = false;

    explicit tz_renderer(Kind renderer_kind) : kind(renderer_kind) {}
    virtual ~tz_renderer() = default;

    tz_status check() const { return is_in_use ? TZ_ERROR_BUSY : TZ_OK; }
    virtual tz::RenderSettings& get_settings() = 0;
    virtual void draw(const tz::DrawList& list) = 0;
    virtual void forget_textures() {}
};

namespace tz::c {

/// The handle of a C++ renderer that draws on its current target.
template <class Renderer>
struct RendererHandle final : tz_renderer {
    Renderer value;

    RendererHandle(Kind renderer_kind, Renderer renderer)
        : tz_renderer(renderer_kind), value(std::move(renderer)) {}

    RenderSettings& get_settings() override { return value; }
    void draw(const DrawList& list) override { value.draw(list); }

    void forget_textures() override {
        if constexpr (std::derived_from<Renderer, MeshRenderer>)
            value.forget_textures();
    }
};

template <class Renderer>
Result<tz_renderer*> make_renderer_handle(tz_renderer::Kind kind, Result<Renderer> created) {
    if (!created)
        return created.error();
    return new RendererHandle<Renderer>(kind, std::move(*created));
}

inline bool has_kind(const tz_renderer* renderer, tz_renderer::Kind kind) {
    return renderer && renderer->kind == kind;
}

inline tz_view to_c(const View& view) {
    return {to_c(view.to_screen),
            to_c(view.viewport),
            to_c(view.eye.value_or(Vec2{})),
            to_c(view.snap_residual.value_or(Vec2{})),
            view.eye.has_value(),
            view.snap_residual.has_value()};
}

inline View from_c(const tz_view& view) {
    return {from_c(view.to_screen), from_c(view.viewport),
            view.has_eye ? std::optional(from_c(view.eye)) : std::nullopt,
            view.is_snapped ? std::optional(from_c(view.snap_residual)) : std::nullopt};
}

inline Check validate(const tz_view* view) {
    return TZ_CHECK(view, view && is_valid_area(view->viewport));
}

inline tz_paint to_c(const Paint& paint) {
    return {to_c(paint.tint), to_c(paint.flash), paint.opacity, std::to_underlying(paint.blend)};
}

inline bool is_valid_size(tz_size size, const Limits& limits) {
    return size.width > 0 && size.height > 0 && from_c(size).area() <= limits.image_pixels;
}
} // namespace tz::c
