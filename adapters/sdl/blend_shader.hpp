#pragma once

#include "sdl_api.hpp"

namespace tz::sdl {

#ifdef TERRAZZO_HAS_BLEND_SHADER

/// Draws any blend mode on SDL's GPU renderer, if that uses Vulkan and draws to a texture.
class BlendShader {
public:
    explicit BlendShader(SDL_Renderer* renderer) : renderer_(renderer) {}
    BlendShader(const BlendShader&) = delete;
    BlendShader& operator=(const BlendShader&) = delete;
    ~BlendShader() { reset(); }

    /// Returns false if the shader cannot draw to the current render target.
    bool prepare();
    /// Copies `area` of the target, in the renderer's coordinates, and activates the shader until `end`.
    /// Returns false if SDL fails.
    bool begin(const ShaderBlend& blend, const IntRect& area);
    void end() { SDL_SetGPURenderState(renderer_, nullptr); }
    void reset();

private:
    bool create_state(Size backdrop_size);
    void copy_backdrop(SDL_Texture* target, const IntRect& area);

    SDL_Renderer* renderer_;
    SDL_GPUDevice* device_ = nullptr; ///< Set once the creation of the shader has been tried.
    SDL_GPUShader* shader_ = nullptr;
    SDL_GPUSampler* sampler_ = nullptr;
    SDL_GPURenderState* state_ = nullptr;
    Texture backdrop_;
};

#else

class BlendShader {
public:
    explicit BlendShader(SDL_Renderer*) {}

    bool prepare() { return false; }
    bool begin(const ShaderBlend&, const IntRect&) { return false; }
    void end() {}
    void reset() {}
};

#endif

} // namespace tz::sdl
