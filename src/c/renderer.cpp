#include "c/drawing.hpp"

#include <terrazzo/image/codec.hpp>
#include <terrazzo/image/cpu_renderer.hpp>

using namespace tz;
using namespace tz::c;

namespace {

struct CpuRendererHandle final : tz_renderer {
    CpuRenderer value;
    Canvas canvas;

    CpuRendererHandle(ImageCache images, Size size)
        : tz_renderer(Kind::Cpu), value(std::move(images)), canvas(size) {}

    RenderSettings& get_settings() override { return value; }
    void draw(const DrawList& list) override { value.draw(list, canvas); }
};

/// Calls `draw` with all `sources` in the drawing phase, so that no callback can change them.
template <class Draw>
void draw_with_sources_locked(std::span<const tz_draw_list::Source> sources, const Draw& draw) {
    if (sources.empty())
        return draw();
    const auto phase = enter_phase(*sources.front().guard, Phase::Drawing);
    draw_with_sources_locked(sources.subspan(1), draw);
}
} // namespace

tz_render_settings tz_default_render_settings() {
    const RenderSettings settings;
    return {.layer_cache_bytes = settings.layer_cache_bytes,
            .smooth_sampling = settings.sampling == Sampling::Smooth,
            .filter_minification = settings.minification == Minification::Filtered};
}

tz_status tz_renderer_set_settings(tz_renderer* renderer, const tz_render_settings* settings) {
    return run(TZ_CHECK(renderer), [&] {
        const tz_render_settings resolved = get_or_default(settings, tz_default_render_settings);
        const auto draw_custom = [resolved](std::uint64_t id, const DrawCommand& command) {
            const tz_custom_sprite sprite{id, to_c(command.to_screen), to_c(command.clip),
                                          to_c(command.paint)};
            resolved.draw_custom(resolved.user_data, &sprite);
        };
        renderer->get_settings() = {
            resolved.smooth_sampling ? Sampling::Smooth : Sampling::Nearest,
            resolved.filter_minification ? Minification::Filtered : Minification::Unfiltered,
            resolved.layer_cache_bytes, resolved.draw_custom ? CustomDrawer(draw_custom) : CustomDrawer()};
    });
}

tz_status tz_renderer_draw(tz_renderer* renderer, tz_draw_list* list) {
    return run(TZ_CHECK(renderer, list), [&]() -> tz_status {
        if (std::ranges::any_of(list->sources,
                                [](const auto& source) { return source.guard->version != source.version; }))
            return TZ_ERROR_STALE;
        const ScopedValue renderer_in_use(renderer->is_in_use, true);
        const ScopedValue list_in_use(list->is_in_use, true);
        draw_with_sources_locked(list->sources, [&] { renderer->draw(list->value); });
        return TZ_OK;
    });
}

tz_status tz_renderer_destroy(tz_renderer* renderer) {
    return run(renderer ? TZ_CHECK(renderer) : Check(), [&] {
        if (renderer)
            renderer->is_in_use = true;
        delete renderer;
    });
}

tz_cpu_renderer_options tz_default_cpu_renderer_options() {
    return {.clear_color = to_c(Color{}), .clear = true};
}

tz_renderer* tz_create_cpu_renderer(const tz_image_cache* images, tz_size size,
                                    const tz_cpu_renderer_options* options, tz_error* error) {
    return create<tz_renderer>(TZ_CHECK(is_valid_size(size, images ? images->value.limits() : Limits{})),
                               error, [&]() -> tz_renderer* {
                                   const tz_cpu_renderer_options resolved =
                                       get_or_default(options, tz_default_cpu_renderer_options);
                                   auto* renderer = new CpuRendererHandle(from_c(images), from_c(size));
                                   renderer->value.edges =
                                       resolved.antialias_edges ? Edges::Antialiased : Edges::Hard;
                                   if (resolved.clear)
                                       renderer->value.clear_color = from_c(resolved.clear_color);
                                   return renderer;
                               });
}

tz_status tz_cpu_renderer_resize(tz_renderer* renderer, tz_size size) {
    return run(TZ_CHECK(renderer, has_kind(renderer, tz_renderer::Kind::Cpu)), [&]() -> Check {
        auto& cpu = static_cast<CpuRendererHandle&>(*renderer);
        TZ_REQUIRE(is_valid_size(size, cpu.value.images().limits()));
        cpu.canvas = Canvas(from_c(size));
        return {};
    });
}

tz_status tz_cpu_renderer_get_pixels(const tz_renderer* renderer, const tz_color** pixels, tz_size* size) {
    return run(TZ_CHECK(has_kind(renderer, tz_renderer::Kind::Cpu), pixels, size), [&] {
        const Canvas& canvas = static_cast<const CpuRendererHandle*>(renderer)->canvas;
        *pixels = reinterpret_cast<const tz_color*>(canvas.pixels().data());
        *size = to_c(canvas.size());
    });
}

tz_status tz_cpu_renderer_save(const tz_renderer* renderer, const char* path, tz_error* error) {
    return run(TZ_CHECK(has_kind(renderer, tz_renderer::Kind::Cpu), path), error, [&] {
        const auto& cpu = static_cast<const CpuRendererHandle&>(*renderer);
        return save_image(to_image(cpu.canvas), native_path(path), cpu.value.images().executor());
    });
}
