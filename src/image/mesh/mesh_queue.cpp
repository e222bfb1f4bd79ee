#include "image/mesh/mesh_queue.hpp"

#include <cstring>
#include <string_view>

namespace tz::image {
namespace {

constexpr std::size_t initial_vertex_count = 1 << 12;
constexpr std::size_t max_queued_vertex_count = 1 << 16;
/// A game may draw several lists for each of its frames, so a mesh is overwritten only after this many.
constexpr std::uint64_t min_stale_mesh_frame_count = 8;
constexpr std::uint64_t max_idle_mesh_frame_count = 64;

/// Returns the factors of each pass that draws `mode`; none if it needs a shader.
std::span<const BlendFactors> get_blend_passes(BlendMode mode) {
    using enum BlendFactor;
    static constexpr std::array<BlendFactors, 1> normal{};
    static constexpr std::array add{BlendFactors{One, One, One, One}};
    static constexpr std::array screen{BlendFactors{One, OneMinusSourceColor}};
    static constexpr std::array exclusion{BlendFactors{OneMinusDestinationColor, OneMinusSourceColor}};
    // The second pass adds the source where the destination is translucent.
    static constexpr std::array multiply{BlendFactors{DestinationColor, OneMinusSourceAlpha, Zero, One},
                                         BlendFactors{OneMinusDestinationAlpha, One}};
    switch (mode) {
    case BlendMode::Normal: return normal;
    case BlendMode::Add: return add;
    case BlendMode::Screen: return screen;
    case BlendMode::Exclusion: return exclusion;
    case BlendMode::Multiply: return multiply;
    default: return {};
    }
}

std::uint64_t hash_vertices(std::span<const Vertex> vertices) {
    return std::hash<std::string_view>()(
        {reinterpret_cast<const char*>(vertices.data()), vertices.size_bytes()});
}

} // namespace

bool has_blend_factors(const Paint& paint) {
    // Tiled clamps a sum before it applies the opacity, which factors cannot do.
    return !get_blend_passes(paint.blend).empty() && (paint.blend != BlendMode::Add || paint.opacity >= 1);
}

void MeshQueue::begin_frame(DeviceFeatures::MeshStorage storage) {
    storage_ = storage;
    ++frame_;
    meshes_.clear();
    vertex_count_ = 0;
    stale_ids_.clear();
    for (auto id = static_cast<std::uint32_t>(retained_.size()); id-- > 0;) {
        std::optional<RetainedMesh>& mesh = retained_[id];
        if (mesh && mesh->last_used_frame + max_idle_mesh_frame_count < frame_) {
            retained_by_hash_.erase(hash_vertices(mesh->vertices));
            mesh.reset();
            device_.destroy_mesh(MeshId{id});
        }
        if (!mesh || mesh->last_used_frame + min_stale_mesh_frame_count < frame_)
            stale_ids_.push_back(id);
    }
}

bool MeshQueue::conflicts_with_last_mesh(const IntRect& area) const {
    // A second pass or a shader does not see what earlier quads of the same mesh drew.
    const PendingMesh& mesh = meshes_.back();
    return (mesh.key.shader_opacity || get_blend_passes(mesh.key.blend).size() > 1) &&
           !intersection(mesh.area, area).empty();
}

void MeshQueue::begin_mesh(const MeshKey& key) {
    if (vertex_count_ == max_queued_vertex_count)
        flush();
    else if (vertex_count_ == vertices_.size())
        vertices_.resize(std::max(initial_vertex_count, 2 * vertex_count_));
    meshes_.push_back({key});
}

void MeshQueue::flush() {
    std::span<Vertex> remaining = vertices_;
    for (const auto& [key, area, vertex_count] : meshes_) {
        MeshDraw draw{.vertices = remaining.first(vertex_count),
                      .texture = key.texture,
                      .clip = key.clip,
                      .area = area.empty() ? key.clip : area};
        if (storage_ == DeviceFeatures::MeshStorage::Retained)
            retain(draw, remaining.first(vertex_count));
        remaining = remaining.subspan(vertex_count);
        if (key.shader_opacity) {
            draw.blend = ShaderBlend{key.blend, *key.shader_opacity};
            device_.draw_mesh(draw);
            continue;
        }
        for (const BlendFactors& pass : get_blend_passes(key.blend)) {
            draw.blend = pass;
            device_.draw_mesh(draw);
        }
    }
    meshes_.clear();
    vertex_count_ = 0;
}

void MeshQueue::retain(MeshDraw& draw, std::span<Vertex> vertices) {
    const float left = std::floor(vertices.front().x);
    const float top = std::floor(vertices.front().y);
    for (Vertex& vertex : vertices) {
        vertex.x -= left;
        vertex.y -= top;
    }
    draw.offset = {left, top};

    const std::uint64_t hash = hash_vertices(vertices);
    std::uint32_t id = retained_by_hash_.find(hash);
    if (id == HashIndex::npos || !std::ranges::equal(retained_[id]->vertices, vertices)) {
        const auto is_in_use = [&](std::uint32_t stale) {
            return retained_[stale] && retained_[stale]->last_used_frame == frame_;
        };
        while (!stale_ids_.empty() && is_in_use(stale_ids_.back()))
            stale_ids_.pop_back();
        id = stale_ids_.empty() ? static_cast<std::uint32_t>(retained_.size()) : stale_ids_.back();
        std::optional<RetainedMesh>& mesh = stale_ids_.empty() ? retained_.emplace_back() : retained_[id];
        if (mesh) {
            retained_by_hash_.erase(hash_vertices(mesh->vertices));
        } else {
            mesh.emplace();
            device_.create_mesh(MeshId{id});
        }
        mesh->vertices.assign(vertices.begin(), vertices.end());
        retained_by_hash_.set(hash, id);
        device_.update_mesh(MeshId{id}, vertices);
    }
    retained_[id]->last_used_frame = frame_;
    draw.mesh = MeshId{id};
}

void MeshQueue::clear() {
    for (std::uint32_t id = 0; id < retained_.size(); ++id)
        if (retained_[id])
            device_.destroy_mesh(MeshId{id});
    retained_.clear();
    retained_by_hash_.clear();
    stale_ids_.clear();
}

} // namespace tz::image
