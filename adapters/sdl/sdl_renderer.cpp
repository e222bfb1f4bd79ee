#include <terrazzo/adapters/sdl.hpp>

#include "blend_shader.hpp"

#include <vector>

namespace tz {
namespace {

/// Small enough that the vertices are still in the CPU cache when SDL copies them.
constexpr std::size_t max_quads_per_call = 1024;

SDL_BlendMode to_sdl_blend_mode(const BlendFactors& blend) {
    const auto convert = [](BlendFactor factor) {
        constexpr std::array factors{SDL_BLENDFACTOR_ZERO,
                                     SDL_BLENDFACTOR_ONE,
                                     SDL_BLENDFACTOR_ONE_MINUS_SRC_COLOR,
                                     SDL_BLENDFACTOR_ONE_MINUS_SRC_ALPHA,
                                     SDL_BLENDFACTOR_DST_COLOR,
                                     SDL_BLENDFACTOR_ONE_MINUS_DST_COLOR,
                                     SDL_BLENDFACTOR_ONE_MINUS_DST_ALPHA};
        return factors[std::to_underlying(factor)];
    };
    return SDL_ComposeCustomBlendMode(convert(blend.source_color), convert(blend.destination_color),
                                      SDL_BLENDOPERATION_ADD, convert(blend.source_alpha),
                                      convert(blend.destination_alpha), SDL_BLENDOPERATION_ADD);
}

/// Intersects the game's clip rectangle with another during its lifetime.
class ScopedClip {
public:
    ScopedClip(SDL_Renderer* renderer, const IntRect& clip)
        : renderer_(renderer), was_clipping_(sdl::is_clipping(renderer)) {
        sdl::get_clip(renderer, &previous_);
        const IntRect area =
            was_clipping_ ? intersection(clip, {previous_.x, previous_.y, previous_.w, previous_.h}) : clip;
        const SDL_Rect combined = sdl::to_sdl_rect(area);
        sdl::set_clip(renderer, &combined);
        is_empty_ = area.empty();
    }
    ScopedClip(const ScopedClip&) = delete;
    ScopedClip& operator=(const ScopedClip&) = delete;
    ~ScopedClip() { sdl::set_clip(renderer_, was_clipping_ ? &previous_ : nullptr); }

    bool is_empty() const { return is_empty_; }

private:
    SDL_Renderer* renderer_;
    bool was_clipping_;
    bool is_empty_ = false;
    SDL_Rect previous_{};
};

class SdlDevice final : public RenderDevice {
public:
    explicit SdlDevice(SDL_Renderer* renderer) : renderer_(renderer) {
        // The software renderer has no custom blend modes. `CpuRenderer`'s code is faster there, and exact.
        const sdl::Texture probe =
            sdl::make_texture(renderer, SDL_TEXTUREACCESS_STATIC, {1, 1}, Sampling::Nearest);
        const BlendFactors screen{BlendFactor::One, BlendFactor::OneMinusSourceColor};
        if (!sdl::succeeded(SDL_SetTextureBlendMode(probe.get(), to_sdl_blend_mode(screen))))
            features_.blending = DeviceFeatures::Blending::None;
        if (const int side = sdl::get_max_texture_side(renderer); side > 0)
            features_.max_texture_side = side;
        indices_.reserve(max_quads_per_call * quad_triangle_indices.size());
        for (std::size_t quad = 0; quad < max_quads_per_call; ++quad)
            for (const int corner : quad_triangle_indices)
                indices_.push_back(static_cast<int>(4 * quad) + corner);
    }

    DeviceFeatures get_features() override {
        features_.output_scale = sdl::get_output_scale(renderer_);
        DeviceFeatures current = features_;
        if (blend_shader_.prepare())
            current.blending = DeviceFeatures::Blending::Shader;
        return current;
    }

    Result<> create_texture(TextureId id, Size size, Sampling sampling) override {
        sdl::Texture texture = sdl::make_texture(renderer_, SDL_TEXTUREACCESS_STATIC, size, sampling);
        if (!texture)
            return sdl::make_device_error("SDL_CreateTexture");
        textures_.resize(std::max<std::size_t>(textures_.size(), std::to_underlying(id) + 1));
        textures_[std::to_underlying(id)] = std::move(texture);
        return Success{};
    }

    void update_texture(TextureId id, Point corner, const Canvas& pixels) override {
        sdl::update_texture(textures_[std::to_underlying(id)].get(), corner, pixels);
    }

    void destroy_texture(TextureId id) override { textures_[std::to_underlying(id)].reset(); }

    void draw_mesh(const MeshDraw& draw) override {
        const ScopedClip clip(renderer_, draw.clip);
        const auto* shader_blend = std::get_if<ShaderBlend>(&draw.blend);
        if (clip.is_empty() || (shader_blend && !blend_shader_.begin(*shader_blend, draw.area)))
            return;
        SDL_Texture* texture = textures_[std::to_underlying(draw.texture)].get();
        SDL_SetTextureBlendMode(texture, shader_blend
                                             ? SDL_BLENDMODE_NONE
                                             : to_sdl_blend_mode(std::get<BlendFactors>(draw.blend)));
        for (std::span<const Vertex> rest = draw.vertices; !rest.empty();) {
            const std::span<const Vertex> vertices =
                rest.first(std::min(rest.size(), 4 * max_quads_per_call));
            geometry_.draw(renderer_, texture, vertices, std::span(indices_).first(vertices.size() / 4 * 6));
            rest = rest.subspan(vertices.size());
        }
        if (shader_blend)
            blend_shader_.end();
    }

    Result<> read_pixels(const IntRect& area, Canvas& pixels) override {
        if (!sdl::read_pixels(renderer_, area, pixels))
            return sdl::make_device_error("SDL_RenderReadPixels");
        const auto [width, height] = pixels.size();
        if (width > staging_size_.width || height > staging_size_.height) {
            const Size size{std::max(width, staging_size_.width), std::max(height, staging_size_.height)};
            staging_ = sdl::make_texture(renderer_, SDL_TEXTUREACCESS_STREAMING, size, Sampling::Nearest);
            staging_size_ = staging_ ? size : Size{};
            if (!staging_)
                return sdl::make_device_error("SDL_CreateTexture");
        }
        return Success{};
    }

    void write_pixels(Point corner, const Canvas& pixels) override {
        sdl::update_texture(staging_.get(), {}, pixels);
        SDL_SetTextureBlendMode(staging_.get(), SDL_BLENDMODE_NONE);
        // The software renderer truncates scaled coordinates, so a rounding error would lose a pixel.
        constexpr double truncation_bias = 0.01;
        const auto unscale = [&](int pixel, double scale) {
            return static_cast<float>((pixel + truncation_bias) / scale);
        };
        const Vec2 scale = features_.output_scale;
        sdl::copy_texture(renderer_, staging_.get(), pixels.bounds(),
                          {unscale(corner.x, scale.x), unscale(corner.y, scale.y),
                           unscale(pixels.size().width, scale.x), unscale(pixels.size().height, scale.y)});
    }

    void reset() override {
        blend_shader_.reset();
        staging_.reset();
        staging_size_ = {};
    }

private:
    SDL_Renderer* renderer_;
    DeviceFeatures features_;
    std::vector<sdl::Texture> textures_; ///< By id.
    std::vector<int> indices_;
    sdl::GeometryWriter geometry_;
    sdl::BlendShader blend_shader_{renderer_};
    sdl::Texture staging_;
    Size staging_size_;
};

} // namespace

SdlRenderer::SdlRenderer(SDL_Renderer* renderer, ImageCache images)
    : MeshRenderer(std::make_unique<SdlDevice>(renderer), std::move(images)) {}

} // namespace tz
