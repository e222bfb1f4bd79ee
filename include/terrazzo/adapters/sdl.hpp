#pragma once

#include <terrazzo/base/export.hpp>
#include <terrazzo/image/mesh_renderer.hpp>

struct SDL_Renderer;

namespace tz {

/// Draws lists over the current render target of the game's own SDL_Renderer, in that renderer's coordinates,
/// and restores its state. The SDL_Renderer must outlive it. Link terrazzo::sdl3 or terrazzo::sdl2.
///
/// Call `forget_textures` when SDL reports that the render device was reset. A reset of the render targets
/// needs no call.
class TERRAZZO_API SdlRenderer : public MeshRenderer {
public:
    explicit SdlRenderer(SDL_Renderer* renderer, ImageCache images = ImageCache());
};

} // namespace tz
