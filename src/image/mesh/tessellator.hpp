#pragma once

#include "image/mesh/atlas.hpp"
#include "image/mesh/mesh_queue.hpp"

namespace tz::image {

/// Converts commands to the vertices of textured quads.
class Tessellator {
public:
    Tessellator(Atlas& atlas, MeshQueue& queue) : atlas_(atlas), queue_(queue) {}

    void begin_frame();
    /// A paint without `has_blend_factors` becomes a `ShaderBlend`.
    void add(const DrawCommand& command, FrameImages& images, Sampling sampling);

private:
    /// The data shared by all translated copies of a blit, or of a part of it that fits a texture.
    struct Prototype {
        enum class Alignment { Rotated, AxisAligned, Snapped };

        Alignment alignment = Alignment::Rotated;
        Rect bounds;
        std::array<Vec2, 4> corners;
        Transform to_patch; ///< From the screen.
        Patch patch;
        std::shared_ptr<const Canvas> image;

        /// The rest is set when a copy is first visible, so that nothing else is uploaded.
        std::optional<TextureId> texture;
        Vec2 patch_corner;
        std::array<Vertex, 4> vertices; ///< With the texture coordinates of `corners`.
    };

    /// The fields of a quad and its paint that determine its prototypes.
    struct QuadKey {
        const ImageRef* image = nullptr;
        IntRect source;
        Vec2 x_axis;
        Vec2 y_axis;
        std::uint64_t shading = 0;

        friend bool operator==(const QuadKey&, const QuadKey&) = default;
    };
    struct QuadEntry {
        QuadKey key;
        std::size_t first_prototype = 0;
        std::size_t end_prototype = 0;
    };

    /// The state that a paint gives to quads.
    struct Style {
        MeshQueue::MeshKey mesh;
        Premultiplied color;
    };

    static Style make_style(const DrawCommand& command, const Paint& paint);
    void add_quads(const DrawCommand& command, FrameImages& images, Sampling sampling);
    const QuadEntry& add_entry(const QuadKey& key, std::uint64_t hash, const DrawCommand& command,
                               const Quad& quad, FrameImages& images);
    void add_prototypes(const Blit& blit);
    bool make_resident(Prototype& prototype);
    void set_texel(Vertex& vertex, const Prototype& prototype, Vec2 on_screen) const;
    void emit_quad(Prototype& prototype, Vec2 shift, Style& style);

    Atlas& atlas_;
    MeshQueue& queue_;
    std::vector<Prototype> prototypes_;
    /// The quads that were drawn with `entry_axes_` and `entry_sampling_`.
    std::vector<QuadEntry> entries_;
    HashIndex entry_by_hash_;
    Transform entry_axes_;
    Sampling entry_sampling_ = Sampling::Nearest;
};

} // namespace tz::image
