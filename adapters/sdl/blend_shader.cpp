#include "blend_shader.hpp"

#include <cstdint>

#include <blend_spirv.h>

namespace tz::sdl {

bool BlendShader::prepare() {
    // A window's pixels cannot be sampled.
    const SDL_Texture* target = SDL_GetRenderTarget(renderer_);
    if (!target || std::string_view(SDL_GetRendererName(renderer_)) != SDL_GPU_RENDERER)
        return false;
    if (!device_) {
        device_ = SDL_GetGPURendererDevice(renderer_);
        if ((SDL_GetGPUShaderFormats(device_) & SDL_GPU_SHADERFORMAT_SPIRV) == 0)
            return false;
        const SDL_GPUShaderCreateInfo shader{.code_size = sizeof blend_spirv,
                                             .code = reinterpret_cast<const Uint8*>(blend_spirv),
                                             .entrypoint = "main",
                                             .format = SDL_GPU_SHADERFORMAT_SPIRV,
                                             .stage = SDL_GPU_SHADERSTAGE_FRAGMENT,
                                             .num_samplers = 2,
                                             .num_uniform_buffers = 1};
        const SDL_GPUSamplerCreateInfo sampler{};
        shader_ = SDL_CreateGPUShader(device_, &shader);
        sampler_ = SDL_CreateGPUSampler(device_, &sampler);
    }
    return shader_ && sampler_;
}

bool BlendShader::create_state(Size backdrop_size) {
    SDL_DestroyGPURenderState(std::exchange(state_, nullptr));
    backdrop_ = make_texture(renderer_, SDL_TEXTUREACCESS_TARGET, backdrop_size, Sampling::Nearest);
    if (!backdrop_)
        return false;
    const SDL_GPUTextureSamplerBinding binding{
        static_cast<SDL_GPUTexture*>(SDL_GetPointerProperty(SDL_GetTextureProperties(backdrop_.get()),
                                                            SDL_PROP_TEXTURE_GPU_TEXTURE_POINTER, nullptr)),
        sampler_};
    SDL_GPURenderStateCreateInfo state{
        .fragment_shader = shader_, .num_sampler_bindings = 1, .sampler_bindings = &binding};
    state_ = SDL_CreateGPURenderState(renderer_, &state);
    return state_ != nullptr;
}

void BlendShader::copy_backdrop(SDL_Texture* target, const IntRect& area) {
    SDL_BlendMode blend_mode{};
    SDL_FColor modulation{};
    SDL_GetTextureBlendMode(target, &blend_mode);
    SDL_GetTextureColorModFloat(target, &modulation.r, &modulation.g, &modulation.b);
    SDL_GetTextureAlphaModFloat(target, &modulation.a);
    const auto set_copy_state = [&](SDL_BlendMode mode, const SDL_FColor& color) {
        SDL_SetTextureBlendMode(target, mode);
        SDL_SetTextureColorModFloat(target, color.r, color.g, color.b);
        SDL_SetTextureAlphaModFloat(target, color.a);
    };
    set_copy_state(SDL_BLENDMODE_NONE, {1, 1, 1, 1});
    SDL_SetRenderTarget(renderer_, backdrop_.get());
    const SDL_Rect pixels = to_sdl_rect(area);
    SDL_FRect destination{};
    SDL_RectToFRect(&pixels, &destination);
    copy_texture(renderer_, target, area, destination);
    SDL_SetRenderTarget(renderer_, target);
    set_copy_state(blend_mode, modulation);
}

bool BlendShader::begin(const ShaderBlend& blend, const IntRect& area) {
    SDL_Texture* target = SDL_GetRenderTarget(renderer_);
    if ((!state_ || backdrop_->w < target->w || backdrop_->h < target->h) &&
        !create_state(
            {std::max(target->w, state_ ? backdrop_->w : 0), std::max(target->h, state_ ? backdrop_->h : 0)}))
        return false;
    const IntRect in_viewport =
        rounded_outward(Transform::scaling(get_output_scale(renderer_)).bounds(to_rect(area)));
    copy_backdrop(target, intersection(in_viewport.grown(1).moved(get_output_viewport(renderer_).position()),
                                       {0, 0, target->w, target->h}));
    const struct {
        std::int32_t mode;
        float opacity;
    } parameters{static_cast<std::int32_t>(blend.mode), blend.opacity};
    return SDL_SetGPURenderStateFragmentUniforms(state_, 0, &parameters, sizeof parameters) &&
           SDL_SetGPURenderState(renderer_, state_);
}

void BlendShader::reset() {
    if (!device_)
        return;
    SDL_DestroyGPURenderState(std::exchange(state_, nullptr));
    backdrop_.reset();
    SDL_ReleaseGPUSampler(device_, std::exchange(sampler_, nullptr));
    SDL_ReleaseGPUShader(std::exchange(device_, nullptr), std::exchange(shader_, nullptr));
}

} // namespace tz::sdl
