#pragma once

#include <terrazzo/image/mesh_renderer.hpp>

#include <vector>

namespace tz::image {

/// True if a device can draw `paint` with `BlendFactors`.
bool has_blend_factors(const Paint& paint);

/// Merges consecutive quads into meshes. It submits them only at `flush`, after the frame's texture uploads,
/// since updating a texture that queued draws use stalls a GPU.
class MeshQueue {
public:
    /// What the quads of a mesh have in common.
    struct MeshKey {
        TextureId texture{};
        IntRect clip;
        BlendMode blend = BlendMode::Normal;
        std::optional<float> shader_opacity; ///< Set if the device blends by shader.

        friend bool operator==(const MeshKey&, const MeshKey&) = default;
    };

    explicit MeshQueue(RenderDevice& device) : device_(device) {}
    MeshQueue(const MeshQueue&) = delete;
    MeshQueue& operator=(const MeshQueue&) = delete;
    ~MeshQueue() { clear(); }

    void begin_frame(DeviceFeatures::MeshStorage storage);
    /// Returns the four vertices, for the caller to fill, of a new quad that covers `area`.
    Vertex* add_quad(const MeshKey& key, const IntRect& area) {
        if (meshes_.empty() || meshes_.back().key != key || vertex_count_ == vertices_.size() ||
            (key.blend != BlendMode::Normal && conflicts_with_last_mesh(area))) [[unlikely]]
            begin_mesh(key);
        PendingMesh& mesh = meshes_.back();
        if (key.blend != BlendMode::Normal)
            mesh.area = united(mesh.area, area);
        mesh.vertex_count += 4;
        return &vertices_[std::exchange(vertex_count_, vertex_count_ + 4)];
    }
    void flush();
    /// Destroys the retained meshes.
    void clear();

private:
    struct PendingMesh {
        MeshKey key;
        IntRect area; ///< Not tracked in the normal mode.
        std::size_t vertex_count = 0;
    };
    struct RetainedMesh {
        std::vector<Vertex> vertices;
        std::uint64_t last_used_frame = 0;
    };

    bool conflicts_with_last_mesh(const IntRect& area) const;
    void begin_mesh(const MeshKey& key);
    /// Makes `vertices` relative to the first, so that scrolling leaves them unchanged, and sets `draw`'s
    /// mesh.
    void retain(MeshDraw& draw, std::span<Vertex> vertices);

    RenderDevice& device_;
    DeviceFeatures::MeshStorage storage_ = DeviceFeatures::MeshStorage::Immediate;
    std::vector<Vertex> vertices_;
    std::size_t vertex_count_ = 0;
    std::vector<PendingMesh> meshes_;
    std::vector<std::optional<RetainedMesh>> retained_; ///< By id.
    HashIndex retained_by_hash_;
    std::vector<std::uint32_t> stale_ids_; ///< Of the meshes that may be overwritten in this frame.
    std::uint64_t frame_ = 0;
};

} // namespace tz::image
