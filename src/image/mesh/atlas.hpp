#pragma once

#include <terrazzo/image/mesh_renderer.hpp>

#include <unordered_map>
#include <vector>

namespace tz::image {

/// The key of an atlas entry: a region of a blit's source, and the effects that are baked into it.
struct Patch {
    /// Tiled's tint first composites translucent pixels over white. With only that baked in, the tint itself
    /// is a product with the vertex color, so changing it uploads nothing.
    enum class Shading { None, OverWhite, TintAndFlash };

    const Canvas* image = nullptr;
    IntRect source;
    IntRect region; ///< Within `source`, in the image's pixels.
    Sampling sampling = Sampling::Nearest;
    Shading shading = Shading::None;
    Color tint = white; ///< This and `flash` are for `Shading::TintAndFlash`.
    Color flash = transparent;

    friend bool operator==(const Patch&, const Patch&) = default;
};

/// Packs the patches in use into a few textures, each with its edge pixels repeated around it. That prevents
/// bleeding between tiles, and lets tiles of any tileset share a draw call.
class Atlas {
public:
    static constexpr int border = 2;

    struct Slot {
        TextureId texture{};
        IntRect area; ///< Includes the border, and may be larger than the patch.
    };

    Atlas(RenderDevice& device, ImageCache diagnostics);
    Atlas(const Atlas&) = delete;
    Atlas& operator=(const Atlas&) = delete;
    ~Atlas();

    int texture_side() const { return texture_side_; }
    int max_region_side() const { return texture_side_ - 2 * border; }

    void begin_frame(int max_texture_side);
    /// Uploads `patch` if it is new. Returns nothing if the device cannot create a texture.
    std::optional<Slot> get_slot(const Patch& patch, const std::shared_ptr<const Canvas>& image);
    void clear();

private:
    class Packer;
    struct Texture {
        std::unique_ptr<Packer> packer; ///< Null if the id is free.
        Sampling sampling = Sampling::Nearest;
        std::vector<IntRect> free_areas;
        std::int64_t used_texel_count = 0;
    };
    struct Entry {
        Slot slot;
        std::weak_ptr<const Canvas> image;
        std::uint64_t last_used_frame = 0;
    };
    struct PatchHash {
        std::size_t operator()(const Patch& patch) const;
    };

    std::optional<Slot> find_space(Size size, Sampling sampling);
    std::optional<Slot> allocate(Size size, Sampling sampling);
    void release(const Slot& slot);
    void release_unused_entries();
    void destroy_texture(std::size_t index);

    RenderDevice& device_;
    ImageCache diagnostics_;
    int texture_side_ = 0;
    std::vector<Texture> textures_; ///< By id.
    std::unordered_map<Patch, Entry, PatchHash> entries_;
    Canvas staging_;
    std::uint64_t frame_ = 0;
    std::uint64_t last_release_frame_ = 0;
};

} // namespace tz::image
