#pragma once

/// All that differs between SDL3 and SDL2.

#include <terrazzo/image/mesh_renderer.hpp>

#include <format>
#include <vector>

#if TERRAZZO_SDL == 3
#include <SDL3/SDL.h>
#else
#include <SDL.h>
#endif

namespace tz::sdl {

struct TextureDeleter {
    void operator()(SDL_Texture* texture) const { SDL_DestroyTexture(texture); }
};
using Texture = std::unique_ptr<SDL_Texture, TextureDeleter>;

inline Diagnostic make_device_error(std::string_view function_name) {
    return make_error(ErrorCode::DeviceError, std::format("{} failed: {}", function_name, SDL_GetError()));
}

inline SDL_Rect to_sdl_rect(const IntRect& rect) {
    return {rect.x, rect.y, rect.width, rect.height};
}

inline void resize_canvas(Canvas& canvas, Size size) {
    if (canvas.size() != size)
        canvas = Canvas(size);
}

#if TERRAZZO_SDL == 3

inline bool succeeded(bool status) {
    return status;
}

/// Submits triangles, with their colors converted to floats.
class GeometryWriter {
public:
    void draw(SDL_Renderer* renderer, SDL_Texture* texture, std::span<const Vertex> vertices,
              std::span<const int> indices) {
        colors_.resize(std::max(colors_.size(), vertices.size()));
        for (std::size_t i = 0; i < vertices.size(); i += 4) {
            const auto [r, g, b, a] = vertices[i].color;
            constexpr float scale = 1.0F / 255;
            std::fill_n(&colors_[i], 4, SDL_FColor{r * scale, g * scale, b * scale, a * scale});
        }
#if SDL_VERSION_ATLEAST(3, 4, 0)
        // In the automatic mode, SDL scans all texture coordinates in each call.
        SDL_TextureAddressMode u_mode{};
        SDL_TextureAddressMode v_mode{};
        SDL_GetRenderTextureAddressMode(renderer, &u_mode, &v_mode);
        SDL_SetRenderTextureAddressMode(renderer, SDL_TEXTURE_ADDRESS_CLAMP, SDL_TEXTURE_ADDRESS_CLAMP);
#endif
        SDL_RenderGeometryRaw(renderer, texture, &vertices[0].x, sizeof(Vertex), colors_.data(),
                              sizeof(SDL_FColor), &vertices[0].u, sizeof(Vertex),
                              static_cast<int>(vertices.size()), indices.data(),
                              static_cast<int>(indices.size()), sizeof(int));
#if SDL_VERSION_ATLEAST(3, 4, 0)
        SDL_SetRenderTextureAddressMode(renderer, u_mode, v_mode);
#endif
    }

private:
    std::vector<SDL_FColor> colors_;
};

inline int get_max_texture_side(SDL_Renderer* renderer) {
    return static_cast<int>(SDL_GetNumberProperty(SDL_GetRendererProperties(renderer),
                                                  SDL_PROP_RENDERER_MAX_TEXTURE_SIZE_NUMBER, 0));
}

inline void set_sampling(SDL_Texture* texture, Sampling sampling) {
    SDL_SetTextureScaleMode(texture,
                            sampling == Sampling::Smooth ? SDL_SCALEMODE_LINEAR : SDL_SCALEMODE_NEAREST);
}

/// Output pixels per unit of the renderer's coordinates.
inline Vec2 get_output_scale(SDL_Renderer* renderer) {
    SDL_FPoint scale{};
    SDL_GetRenderScale(renderer, &scale.x, &scale.y);
    Size logical_size;
    SDL_RendererLogicalPresentation mode{};
    SDL_GetRenderLogicalPresentation(renderer, &logical_size.width, &logical_size.height, &mode);
    SDL_FRect output{};
    if (mode == SDL_LOGICAL_PRESENTATION_DISABLED || !SDL_GetRenderLogicalPresentationRect(renderer, &output))
        return {scale.x, scale.y};
    return {double{scale.x} * output.w / logical_size.width,
            double{scale.y} * output.h / logical_size.height};
}

/// The viewport in output pixels.
inline IntRect get_output_viewport(SDL_Renderer* renderer) {
    SDL_Rect viewport{};
    SDL_GetRenderViewport(renderer, &viewport);
    SDL_FRect output{};
    SDL_GetRenderLogicalPresentationRect(renderer, &output);
    const Vec2 scale = get_output_scale(renderer);
    const auto x_scale = static_cast<float>(scale.x);
    const auto y_scale = static_cast<float>(scale.y);
    return {floor_to_int(static_cast<float>(viewport.x) * x_scale + output.x),
            floor_to_int(static_cast<float>(viewport.y) * y_scale + output.y),
            ceil_to_int(viewport.w * scale.x), ceil_to_int(viewport.h * scale.y)};
}

inline Size get_target_size(SDL_Renderer* renderer) {
    Size size;
    if (const SDL_Texture* target = SDL_GetRenderTarget(renderer))
        return {target->w, target->h};
    SDL_GetRenderOutputSize(renderer, &size.width, &size.height);
    return size;
}

/// Reads `area` of the target into rows that are `pitch` bytes apart.
inline bool read_target(SDL_Renderer* renderer, const SDL_Rect& area, Premultiplied* pixels, int pitch) {
    const std::unique_ptr<SDL_Surface, void (*)(SDL_Surface*)> surface(SDL_RenderReadPixels(renderer, &area),
                                                                       SDL_DestroySurface);
    return surface && SDL_ConvertPixels(surface->w, surface->h, surface->format, surface->pixels,
                                        surface->pitch, SDL_PIXELFORMAT_RGBA32, pixels, pitch);
}

inline void copy_texture(SDL_Renderer* renderer, SDL_Texture* texture, const IntRect& source,
                         const SDL_FRect& destination) {
    const SDL_Rect integer_source = to_sdl_rect(source);
    SDL_FRect float_source{};
    SDL_RectToFRect(&integer_source, &float_source);
    SDL_RenderTexture(renderer, texture, &float_source, &destination);
}

inline constexpr auto is_clipping = SDL_RenderClipEnabled;
inline constexpr auto get_clip = SDL_GetRenderClipRect;
inline constexpr auto set_clip = SDL_SetRenderClipRect;

#else

inline bool succeeded(int status) {
    return status == 0;
}

class GeometryWriter {
public:
    void draw(SDL_Renderer* renderer, SDL_Texture* texture, std::span<const Vertex> vertices,
              std::span<const int> indices) {
        SDL_RenderGeometryRaw(renderer, texture, &vertices[0].x, sizeof(Vertex),
                              reinterpret_cast<const SDL_Color*>(&vertices[0].color), sizeof(Vertex),
                              &vertices[0].u, sizeof(Vertex), static_cast<int>(vertices.size()),
                              indices.data(), static_cast<int>(indices.size()), sizeof(int));
    }
};

inline int get_max_texture_side(SDL_Renderer* renderer) {
    SDL_RendererInfo info{};
    SDL_GetRendererInfo(renderer, &info);
    return std::min(info.max_texture_width, info.max_texture_height);
}

inline void set_sampling(SDL_Texture* texture, Sampling sampling) {
    SDL_SetTextureScaleMode(texture,
                            sampling == Sampling::Smooth ? SDL_ScaleModeLinear : SDL_ScaleModeNearest);
}

inline Vec2 get_output_scale(SDL_Renderer* renderer) {
    SDL_FPoint scale{};
    SDL_RenderGetScale(renderer, &scale.x, &scale.y);
    return {scale.x, scale.y};
}

inline IntRect get_output_viewport(SDL_Renderer* renderer) {
    // SDL2 reports the viewport divided by the scale and rounded.
    const Vec2 scale = get_output_scale(renderer);
    SDL_Rect viewport{};
    SDL_RenderSetScale(renderer, 1, 1);
    SDL_RenderGetViewport(renderer, &viewport);
    SDL_RenderSetScale(renderer, static_cast<float>(scale.x), static_cast<float>(scale.y));
    return {viewport.x, viewport.y, viewport.w, viewport.h};
}

inline Size get_target_size(SDL_Renderer* renderer) {
    Size size;
    SDL_GetRendererOutputSize(renderer, &size.width, &size.height);
    return size;
}

inline bool read_target(SDL_Renderer* renderer, const SDL_Rect& area, Premultiplied* pixels, int pitch) {
    return SDL_RenderReadPixels(renderer, &area, SDL_PIXELFORMAT_RGBA32, pixels, pitch) == 0;
}

inline void copy_texture(SDL_Renderer* renderer, SDL_Texture* texture, const IntRect& source,
                         const SDL_FRect& destination) {
    const SDL_Rect integer_source = to_sdl_rect(source);
    SDL_RenderCopyF(renderer, texture, &integer_source, &destination);
}

inline constexpr auto is_clipping = SDL_RenderIsClipEnabled;
inline constexpr auto get_clip = SDL_RenderGetClipRect;
inline constexpr auto set_clip = SDL_RenderSetClipRect;

#endif

/// Returns null on failure.
inline Texture make_texture(SDL_Renderer* renderer, SDL_TextureAccess access, Size size, Sampling sampling) {
    Texture texture(SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, access, size.width, size.height));
    if (texture)
        set_sampling(texture.get(), sampling);
    return texture;
}

inline void update_texture(SDL_Texture* texture, Point corner, const Canvas& pixels) {
    const SDL_Rect area = to_sdl_rect(pixels.bounds().moved(corner));
    SDL_UpdateTexture(texture, &area, pixels.pixels().data(), 4 * area.w);
}

/// As `RenderDevice::read_pixels`.
inline bool read_pixels(SDL_Renderer* renderer, const IntRect& area, Canvas& pixels) {
    const IntRect viewport = get_output_viewport(renderer);
    const IntRect requested = intersection(area.moved(viewport.position()), viewport);
    // A viewport may extend past the target, which cannot be read there.
    const Size target_size = get_target_size(renderer);
    const IntRect readable = intersection(requested, {0, 0, target_size.width, target_size.height});
    const Point offset = readable.position() - requested.position();
    resize_canvas(pixels,
                  readable.empty() ? Size{} : Size{offset.x + readable.width, offset.y + readable.height});
    return readable.empty() ||
           read_target(renderer, to_sdl_rect(readable), &pixels[offset], 4 * pixels.size().width);
}

} // namespace tz::sdl
