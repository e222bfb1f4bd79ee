#include <terrazzo/adapters/opengl.hpp>

#include "blit_pass.hpp"
#include "saved_state.hpp"
#include "tile_pass.hpp"

namespace tz {
namespace {

/// Quads are culled against a window that moves in steps of this many pixels, and are stored relative to it,
/// so that scrolling within a step uploads none.
constexpr int window_step = 512;

/// Removes floating-point error from a screen position, which would make unchanged quads compare as
/// different.
double round_to_subpixel(double position) {
    constexpr double steps_per_pixel = 1 << 20;
    return std::round(position * steps_per_pixel) / steps_per_pixel;
}

/// Returns the top-left corner of the window of `command`, on the screen.
Point compute_window_corner(const DrawCommand& command) {
    const auto snap = [](int edge, double origin) {
        const double phase = std::fmod(std::floor(round_to_subpixel(origin)), window_step);
        return edge - floor_mod(edge - (std::isfinite(phase) ? static_cast<int>(phase) : 0), window_step);
    };
    return {snap(command.clip.x, command.to_screen.origin.x),
            snap(command.clip.y, command.to_screen.origin.y)};
}

/// One draw call, or one call of `draw_custom`.
struct DrawCall {
    const DrawCommand* command = nullptr;
    IntRect area; ///< The pixels that it may touch.
    BlendMode blend = BlendMode::Normal;
    gl::BlitPass::Range blits;
    std::optional<gl::TilePass::Plan> tiles;
};

} // namespace

/// The resources of one context. A frame is planned before it is drawn, since allocating one image may
/// relocate all others.
class GlRenderer::Device {
public:
    gl::Api api;

    explicit Device(const gl::Api& loaded) : api(loaded) {}

    std::string get_error_message() const {
        return blits_.get_error_message().empty() ? tiles_.get_error_message() : blits_.get_error_message();
    }

    void draw(const DrawList& list, FrameImages& images, Sampling filter, const CustomDrawer& drawer,
              GlStateSource source) {
        target_ = gl::query_target_format(api);
        tiles_.begin_frame(target_);
        std::optional<gl::SavedState> state(std::in_place, api, source);
        plan(list, images, filter);
        upload(images.cache());
        for (const DrawCall& call : draw_calls_) {
            if (const auto* custom = std::get_if<DrawCustom>(&call.command->payload); !custom) {
                run(call, *state, filter);
            } else if (drawer) {
                state.reset();
                drawer(custom->id, *call.command);
                state.emplace(api, source);
            }
        }
    }

private:
    void plan(const DrawList& list, FrameImages& images, Sampling filter) {
        pool_.begin_frame();
        draw_calls_.clear();
        blits_.begin_frame();
        for (const DrawCommand& command : list) {
            DrawCall call{&command, command.clip, command.paint.blend};
            if (const auto* cells = std::get_if<DrawCells>(&command.payload); cells && !cells->cells.empty())
                call.tiles = tiles_.plan(command, images, pool_);
            if (call.tiles || std::holds_alternative<DrawCustom>(command.payload))
                draw_calls_.push_back(call);
            else
                plan_blits(command, images, filter);
        }
    }

    /// True if the last call has blits, and can take those of `command`.
    bool can_extend_last_call(const DrawCommand& command) const {
        return !draw_calls_.empty() && draw_calls_.back().blits.count > 0 &&
               draw_calls_.back().blend == command.paint.blend &&
               draw_calls_.back().command->clip == command.clip;
    }

    void plan_blits(const DrawCommand& command, FrameImages& images, Sampling filter) {
        const bool is_retained = std::holds_alternative<DrawQuads>(command.payload);
        const Point offset =
            can_extend_last_call(command) ? draw_calls_.back().blits.offset : compute_window_corner(command);
        DrawCommand local = command;
        local.to_screen.origin = {round_to_subpixel(command.to_screen.origin.x - offset.x),
                                  round_to_subpixel(command.to_screen.origin.y - offset.y)};
        local.clip = is_retained
                         ? IntRect{0, 0, command.clip.width + window_step, command.clip.height + window_step}
                         : command.clip.moved(Point{} - offset);
        for_each_blit(local, images, filter, [&](const Blit& blit) {
            const IntRect local_area = intersection(pixels_in(blit.bounds()), local.clip);
            if (local_area.empty())
                return;
            // The backdrop is copied once per draw call, so blits that read it and overlap need separate
            // calls.
            const IntRect area = intersection(local_area.moved(offset), command.clip);
            if (!can_extend_last_call(command) || (target_.needs_backdrop(command.paint.blend) &&
                                                   !intersection(draw_calls_.back().area, area).empty()))
                draw_calls_.push_back({&command, {}, command.paint.blend, {blits_.blit_count(), 0, offset}});
            draw_calls_.back().area = united(draw_calls_.back().area, area);
            ++draw_calls_.back().blits.count;
            blits_.add(blit, pool_);
        });
    }

    void upload(const ImageCache& diagnostics) {
        if (!pool_.commit())
            diagnostics.warn(make_warning(
                ErrorCode::LimitExceeded,
                "the visible images exceed the capacity of the GPU's array texture, so some are not drawn"));
        blits_.upload(pool_);
    }

    void run(const DrawCall& call, const gl::SavedState& state, Sampling filter) {
        const IntRect viewport = state.viewport();
        const IntRect area = intersection(state.get_drawable_area(),
                                          {viewport.x + call.area.x, viewport.bottom() - call.area.bottom(),
                                           call.area.width, call.area.height});
        if (area.empty())
            return;
        api.glScissor(area.x, area.y, area.width, area.height);
        api.set_enabled(gl::Blend, !target_.needs_backdrop(call.blend));
        if (target_.needs_backdrop(call.blend))
            copy_backdrop(area, state);
        else if (backdrop_size_.empty())
            grow_backdrop({1, 1});
        backdrop_.bind();
        pool_.bind();
        if (call.tiles)
            tiles_.draw(*call.command, *call.tiles, pool_, viewport, call.command->sampling.value_or(filter));
        else
            blits_.draw(call.blits, viewport, target_, call.blend);
    }

    void grow_backdrop(Size size) {
        backdrop_size_ = {std::max(size.width, backdrop_size_.width),
                          std::max(size.height, backdrop_size_.height)};
        backdrop_format_ = target_.backdrop;
        backdrop_.allocate(backdrop_size_, 1, nullptr, backdrop_format_);
    }

    /// Copies `area` to the same position in `backdrop_`, as a multisampled target requires.
    void copy_backdrop(const IntRect& area, const gl::SavedState& state) {
        if (area.right() > backdrop_size_.width || area.bottom() > backdrop_size_.height ||
            backdrop_format_ != target_.backdrop)
            grow_backdrop({state.viewport().right(), state.viewport().bottom()});
        api.glBindFramebuffer(gl::ReadFramebuffer, state.target());
        api.glBindFramebuffer(gl::DrawFramebuffer, backdrop_target_.name());
        api.glFramebufferTexture2D(gl::DrawFramebuffer, gl::ColorAttachment0, gl::Texture2D, backdrop_.name(),
                                   0);
        api.glBlitFramebuffer(area.x, area.y, area.right(), area.bottom(), area.x, area.y, area.right(),
                              area.bottom(), gl::ColorBufferBit, gl::Nearest);
        api.glBindFramebuffer(gl::DrawFramebuffer, state.target());
    }

    gl::ImagePool pool_{api};
    gl::TilePass tiles_{api};
    gl::BlitPass blits_{api};
    gl::TargetFormat target_;
    gl::Texture backdrop_{api, gl::Unit::Backdrop};
    gl::Handle backdrop_target_{api, api.glGenFramebuffers, api.glDeleteFramebuffers};
    Size backdrop_size_;
    gl::TexelFormat backdrop_format_;
    std::vector<DrawCall> draw_calls_;
};

GlRenderer::GlRenderer(ImageCache images) : images_(std::move(images)), layer_cache_(images_.cache()) {}
GlRenderer::GlRenderer(GlRenderer&&) noexcept = default;
GlRenderer& GlRenderer::operator=(GlRenderer&&) noexcept = default;
GlRenderer::~GlRenderer() = default;

Result<GlRenderer> GlRenderer::create(const GlLoader& loader, ImageCache images) {
    GlRenderer renderer(std::move(images));
    if (const Result<> ready = renderer.restore_context(loader); !ready)
        return ready.error();
    return renderer;
}

Result<> GlRenderer::restore_context(const GlLoader& loader) {
    if (device_)
        device_->api.lost = true;
    device_.reset();
    gl::Api api;
    if (Result<> loaded = api.load(loader); !loaded)
        return loaded;
    auto device = std::make_unique<Device>(api);
    if (!device->get_error_message().empty())
        return make_error(ErrorCode::DeviceError, device->get_error_message());
    device_ = std::move(device);
    return Success{};
}

void GlRenderer::draw(const DrawList& list) {
    if (device_)
        device_->draw(layer_cache_.apply(list, images_, *this, {LayerCache::Resolution::None}), images_,
                      sampling, draw_custom, state_source);
}

} // namespace tz
