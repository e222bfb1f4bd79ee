#include <terrazzo/image/mesh_renderer.hpp>

#include "image/mesh/tessellator.hpp"
#include "image/raster/compositor.hpp"

#include <terrazzo/image/layer_cache.hpp>

namespace tz {
namespace {

using Blending = DeviceFeatures::Blending;

enum class Route { Meshes, Cpu, Custom };

Route select_route(const DrawCommand& command, Blending blending) {
    if (std::holds_alternative<DrawCustom>(command.payload))
        return Route::Custom;
    if (blending != Blending::Factors)
        return blending == Blending::Shader ? Route::Meshes : Route::Cpu;
    Paint paint = command.paint;
    if (paint.blend == BlendMode::Add && std::holds_alternative<DrawQuads>(command.payload))
        for_each_quad(command,
                      [&](const Quad& quad, Vec2) { paint.opacity = std::min(paint.opacity, quad.opacity); });
    return image::has_blend_factors(paint) ? Route::Meshes : Route::Cpu;
}

/// Returns a box around the pixels that `command` can draw.
IntRect compute_command_area(const DrawCommand& command) {
    if (!std::holds_alternative<DrawQuads>(command.payload))
        return command.clip;
    IntRect area;
    for_each_quad(command, [&](const Quad& quad, Vec2 position) {
        const Rect bounds = command.to_screen.bounds(quad.bounds().moved(position));
        area = united(area, intersection(rounded_outward(bounds), command.clip));
    });
    return area;
}

} // namespace

Result<> RenderDevice::read_pixels(const IntRect&, Canvas&) {
    return make_error(ErrorCode::Unsupported,
                      "a blend mode needs RenderDevice::read_pixels, so it is drawn as normal");
}

class MeshRenderer::State {
public:
    const std::unique_ptr<RenderDevice> device;
    FrameImages images;
    image::Atlas atlas{*device, images.cache()};
    image::MeshQueue queue{*device};

    State(std::unique_ptr<RenderDevice> owned_device, ImageCache cache)
        : device(std::move(owned_device)), images(std::move(cache)) {}

    void draw(const DrawList& list, const RenderSettings& settings) {
        features_ = device->get_features();
        atlas.begin_frame(features_.max_texture_side);
        queue.begin_frame(features_.mesh_storage);
        tessellator_.begin_frame();
        const DrawList& commands =
            layer_cache_.apply(list, images, settings,
                               {features_.blending == Blending::None ? LayerCache::Resolution::Screen
                                                                     : LayerCache::Resolution::Map,
                                std::max(features_.output_scale.x, features_.output_scale.y)});
        const DrawCommand* const end = commands.end();
        for (const DrawCommand *first = commands.begin(), *next = first; first != end; first = next) {
            const Route route = select_route(*first, features_.blending);
            next = std::find_if(first + 1, end, [&](const DrawCommand& command) {
                return select_route(command, features_.blending) != route;
            });
            draw_run({first, next}, route, settings);
        }
        queue.flush();
    }

private:
    void draw_run(std::span<const DrawCommand> commands, Route route, const RenderSettings& settings) {
        if (route == Route::Meshes) {
            for (const DrawCommand& command : commands)
                tessellator_.add(command, images, settings.sampling);
        } else if (route == Route::Cpu) {
            composite_on_cpu(commands, settings.sampling);
        } else if (settings.draw_custom) {
            queue.flush();
            for (const DrawCommand& command : commands)
                settings.draw_custom(std::get<DrawCustom>(command.payload).id, command);
        }
    }

    void composite_on_cpu(std::span<const DrawCommand> commands, Sampling sampling) {
        const Transform to_output = Transform::scaling(features_.output_scale);
        scaled_commands_.assign(commands.begin(), commands.end());
        IntRect area;
        for (DrawCommand& command : scaled_commands_) {
            command.to_screen = to_output * command.to_screen;
            command.clip = pixels_in(to_output.bounds(to_rect(command.clip)));
            area = united(area, compute_command_area(command));
        }
        area = intersection(area, {0, 0, max_coordinate, max_coordinate});
        if (area.empty())
            return;
        queue.flush();
        if (const Result<> read = device->read_pixels(area, canvas_); !read) {
            images.cache().warn(read.error());
            for (DrawCommand command : features_.blending == Blending::None ? commands.first(0) : commands) {
                command.paint.blend = BlendMode::Normal;
                tessellator_.add(command, images, sampling);
            }
            return;
        }
        if (canvas_.size().empty())
            return;
        // The commands are now in output pixels.
        const double pixel_density = images.pixel_density();
        images.set_pixel_density(1);
        compositor_.begin(canvas_, area.position());
        for (const DrawCommand& command : scaled_commands_)
            compositor_.add(command, images, sampling);
        compositor_.flush();
        images.set_pixel_density(pixel_density);
        device->write_pixels(area.position(), canvas_);
    }

    DeviceFeatures features_;
    LayerCache layer_cache_{images.cache()};
    image::Tessellator tessellator_{atlas, queue};
    image::Compositor compositor_;
    std::vector<DrawCommand> scaled_commands_;
    Canvas canvas_;
};

MeshRenderer::MeshRenderer(std::unique_ptr<RenderDevice> device, ImageCache images)
    : state_(std::make_unique<State>(std::move(device), std::move(images))) {}
MeshRenderer::MeshRenderer(MeshRenderer&&) noexcept = default;
MeshRenderer& MeshRenderer::operator=(MeshRenderer&&) noexcept = default;
MeshRenderer::~MeshRenderer() = default;

void MeshRenderer::draw(const DrawList& list) {
    state_->draw(list, *this);
}

void MeshRenderer::forget_textures() {
    state_->queue.clear();
    state_->atlas.clear();
    state_->device->reset();
}

const ImageCache& MeshRenderer::images() const {
    return state_->images.cache();
}

RenderDevice& MeshRenderer::device() const {
    return *state_->device;
}

} // namespace tz
