#include <terrazzo/image/cpu_renderer.hpp>

#include "image/raster/compositor.hpp"

#include <terrazzo/image/layer_cache.hpp>

namespace tz {

struct CpuRenderer::State {
    LayerCache layer_cache;
    image::Compositor compositor;
};

CpuRenderer::CpuRenderer(ImageCache images)
    : images_(std::move(images)), state_(std::make_unique<State>(LayerCache(images_.cache()))) {}
CpuRenderer::CpuRenderer(CpuRenderer&&) noexcept = default;
CpuRenderer& CpuRenderer::operator=(CpuRenderer&&) noexcept = default;
CpuRenderer::~CpuRenderer() = default;

void CpuRenderer::draw(const DrawList& list, Canvas& canvas, Point corner) {
    const LayerCache::Target target{.resolution = edges == Edges::Hard ? LayerCache::Resolution::Screen
                                                                       : LayerCache::Resolution::None,
                                    .bounds = canvas.bounds().moved(corner)};
    const DrawList& commands = state_->layer_cache.apply(list, images_, *this, target);
    state_->compositor.begin(canvas, corner, edges, clear_color);
    for (const DrawCommand& command : commands) {
        const auto* custom = std::get_if<DrawCustom>(&command.payload);
        if (!custom) {
            state_->compositor.add(command, images_, sampling);
        } else if (draw_custom && !intersection(*target.bounds, command.clip).empty()) {
            state_->compositor.flush();
            draw_custom(custom->id, command);
        }
    }
    state_->compositor.flush();
}

} // namespace tz
