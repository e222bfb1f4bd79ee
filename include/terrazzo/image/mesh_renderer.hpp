#pragma once

/// The retained layer: it turns draw lists into textures and meshes, for any engine that draws triangles.

#include <terrazzo/base/export.hpp>
#include <terrazzo/image/blit.hpp>

#include <memory>

namespace tz {

/// Ids are small indices, and are reused after their destruction.
enum class TextureId : std::uint32_t {};
enum class MeshId : std::uint32_t {};

/// A mesh is a sequence of quads, each of four vertices in either winding order, so the engine must not cull.
struct Vertex {
    float x = 0; ///< In screen pixels, from `MeshDraw::offset`.
    float y = 0;
    Premultiplied color; ///< Multiplies the texel.
    float u = 0;         ///< From 0 to 1.
    float v = 0;

    friend bool operator==(const Vertex&, const Vertex&) = default;
};

/// The two triangles of a quad, as indices of its vertices.
inline constexpr std::array<int, 6> quad_triangle_indices{0, 1, 2, 0, 2, 3};

enum class BlendFactor : std::uint8_t {
    Zero,
    One,
    OneMinusSourceColor,
    OneMinusSourceAlpha,
    DestinationColor,
    OneMinusDestinationColor,
    OneMinusDestinationAlpha,
};

/// The result is the source times its factor plus the destination times its factor, for color and for alpha.
/// The default is normal blending of premultiplied pixels.
struct BlendFactors {
    BlendFactor source_color = BlendFactor::One;
    BlendFactor destination_color = BlendFactor::OneMinusSourceAlpha;
    BlendFactor source_alpha = BlendFactor::One;
    BlendFactor destination_alpha = BlendFactor::OneMinusSourceAlpha;

    friend bool operator==(const BlendFactors&, const BlendFactors&) = default;
};

/// The parameters of `composite_pixel` that a device with `Blending::Shader` applies itself.
struct ShaderBlend {
    BlendMode mode = BlendMode::Normal;
    float opacity = 1;

    friend bool operator==(const ShaderBlend&, const ShaderBlend&) = default;
};

struct MeshDraw {
    MeshId mesh{};                    ///< Meaningful only with `MeshStorage::Retained`.
    std::span<const Vertex> vertices; ///< The mesh's, valid during the call.
    Vec2 offset;                      ///< Zero unless meshes are retained.
    TextureId texture{};
    IntRect clip;
    IntRect area; ///< Contains every pixel that is drawn.
    /// With a `ShaderBlend`, no two quads overlap.
    std::variant<BlendFactors, ShaderBlend> blend;
};

struct DeviceFeatures {
    enum class Blending {
        None,    ///< The device draws no meshes. Everything is composited on the CPU.
        Factors, ///< Modes that `BlendFactors` cannot express are composited on the CPU.
        Shader,
    };
    enum class MeshStorage { Immediate, Retained };

    int max_texture_side = 2048;
    Blending blending = Blending::Factors;
    /// With `Immediate`, the device is not told of created, updated and destroyed meshes.
    MeshStorage mesh_storage = MeshStorage::Immediate;
    Vec2 output_scale{1, 1}; ///< Output pixels for each screen pixel.
};

/// The engine's side of a `MeshRenderer`. All pixels have premultiplied alpha.
class TERRAZZO_API RenderDevice {
public:
    virtual ~RenderDevice() = default;

    /// Called once for each list.
    virtual DeviceFeatures get_features() { return {}; }

    /// An error becomes a warning of the `ImageCache`, and what needed the texture is not drawn.
    virtual Result<> create_texture(TextureId id, Size size, Sampling sampling) = 0;
    /// Replaces the texels from `corner` on. It must not affect the meshes that were already drawn.
    virtual void update_texture(TextureId id, Point corner, const Canvas& pixels) = 0;
    virtual void destroy_texture(TextureId id) = 0;

    virtual void create_mesh(MeshId /*id*/) {}
    /// Called only if the vertices differ from the mesh's previous ones.
    virtual void update_mesh(MeshId /*id*/, std::span<const Vertex> /*vertices*/) {}
    virtual void destroy_mesh(MeshId /*id*/) {}
    virtual void draw_mesh(const MeshDraw& draw) = 0;

    /// For compositing on the CPU. Stores `area`, in output pixels, in `pixels`, which is smaller than `area`
    /// if the target ends within it. After an error the commands are drawn in the normal mode.
    virtual Result<> read_pixels(const IntRect& area, Canvas& pixels);
    /// Replaces the output pixels from `corner` on.
    virtual void write_pixels(Point /*corner*/, const Canvas& /*pixels*/) {}

    /// Called by `MeshRenderer::forget_textures`, to release any further resources of the device.
    virtual void reset() {}
};

/// Draws lists on a `RenderDevice`. It packs the tiles in use into a few textures, caches composited layers,
/// and tells the device of each texture and mesh that it creates, updates or destroys. Not thread-safe.
class TERRAZZO_API MeshRenderer : public RenderSettings {
public:
    explicit MeshRenderer(std::unique_ptr<RenderDevice> device, ImageCache images = ImageCache());
    MeshRenderer(MeshRenderer&&) noexcept;
    MeshRenderer& operator=(MeshRenderer&&) noexcept;
    ~MeshRenderer();

    void draw(const DrawList& list);
    /// Destroys all textures and meshes, which are recreated on demand. Call it when the device was lost.
    void forget_textures();

    const ImageCache& images() const;

protected:
    RenderDevice& device() const;

private:
    class State;
    std::unique_ptr<State> state_;
};

} // namespace tz
