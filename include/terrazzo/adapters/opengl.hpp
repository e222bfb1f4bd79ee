#pragma once

#include <terrazzo/base/export.hpp>
#include <terrazzo/image/blit.hpp>
#include <terrazzo/image/layer_cache.hpp>

#include <functional>
#include <memory>

namespace tz {

/// Gives the address of an OpenGL function, as `SDL_GL_GetProcAddress` does.
using GlLoader = std::function<void*(const char* name)>;

/// How `GlRenderer` learns the state that it restores after drawing.
enum class GlStateSource {
    Query,
    /// The blend function and equation, the scissor box, the color mask and the unpack settings are not
    /// queried, and are left at OpenGL's defaults; the scissor box becomes the viewport. In WebGL each of
    /// those queries waits for the browser's GPU process.
    AssumeDefaults,
};

/// Draws lists with the game's own OpenGL 3.3 or OpenGL ES 3.0 context, which must be current for every call,
/// the destructor included. It restores the context's state. Cells stay on the GPU at four bytes
/// each, a tile layer is one draw call, and animation runs in the shader.
class TERRAZZO_API GlRenderer : public RenderSettings {
public:
    GlStateSource state_source = GlStateSource::Query;

    /// Fails if the context lacks a function or rejects the shaders.
    static Result<GlRenderer> create(const GlLoader& loader, ImageCache images = ImageCache());
    GlRenderer(GlRenderer&&) noexcept;
    GlRenderer& operator=(GlRenderer&&) noexcept;
    ~GlRenderer();

    /// Draws over the bound framebuffer, in premultiplied alpha. Screen pixel (0, 0) is the top-left one of
    /// the current `glViewport`.
    void draw(const DrawList& list);

    /// Call with the new context current after the old one was lost. The objects of the old context are not
    /// deleted.
    Result<> restore_context(const GlLoader& loader);

    const ImageCache& images() const { return images_.cache(); }

private:
    class Device;

    explicit GlRenderer(ImageCache images);

    FrameImages images_;
    LayerCache layer_cache_;
    std::unique_ptr<Device> device_;
};

} // namespace tz
