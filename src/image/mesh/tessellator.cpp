#include "image/mesh/tessellator.hpp"

#include <bit>

namespace tz::image {
namespace {

Patch::Shading select_shading(const Paint& paint) {
    if (paint.flash.a > 0)
        return Patch::Shading::TintAndFlash;
    return paint.tint == white ? Patch::Shading::None : Patch::Shading::OverWhite;
}

/// Returns a value that is equal for paints that bake the same pixels into a patch.
std::uint64_t encode_shading(const Paint& paint) {
    const Patch::Shading shading = select_shading(paint);
    return shading == Patch::Shading::TintAndFlash
               ? std::bit_cast<std::uint64_t>(std::array{paint.tint, paint.flash})
               : static_cast<std::uint64_t>(shading);
}

} // namespace

void Tessellator::begin_frame() {
    prototypes_.clear();
    entries_.clear();
    entry_by_hash_.clear();
}

inline Tessellator::Style Tessellator::make_style(const DrawCommand& command, const Paint& paint) {
    Style style{{.clip = command.clip, .blend = paint.blend}};
    Color color = paint.flash.a > 0 ? white : paint.tint;
    if (paint.blend != BlendMode::Normal && !has_blend_factors(paint))
        style.mesh.shader_opacity = static_cast<float>(opacity_byte(paint.opacity)) / 255;
    else if (paint.opacity != 1)
        color = color * Color{255, 255, 255, static_cast<std::uint8_t>(opacity_byte(paint.opacity))};
    style.color = color.a == 255 ? std::bit_cast<Premultiplied>(color) : premultiplied(color);
    return style;
}

void Tessellator::add(const DrawCommand& command, FrameImages& images, Sampling sampling) {
    if (std::holds_alternative<DrawCells>(command.payload) ||
        std::holds_alternative<DrawQuads>(command.payload))
        return add_quads(command, images, command.sampling.value_or(sampling));
    for_each_blit(command, images, sampling, [&](const Blit& blit) {
        const std::size_t first = prototypes_.size();
        add_prototypes(blit);
        Style style = make_style(command, blit.paint);
        for (Prototype& prototype : std::span(prototypes_).subspan(first))
            emit_quad(prototype, {}, style);
        prototypes_.resize(first);
    });
}

void Tessellator::add_quads(const DrawCommand& command, FrameImages& images, Sampling sampling) {
    const Transform axes{command.to_screen.x_axis, command.to_screen.y_axis, {}};
    if (axes != entry_axes_ || sampling != entry_sampling_)
        begin_frame();
    entry_axes_ = axes;
    entry_sampling_ = sampling;
    const bool has_plain_paint = command.paint == Paint{};
    Style style = make_style(command, command.paint);
    for_each_quad(command, [&](const Quad& quad, Vec2 position) {
        std::uint64_t shading = 0;
        // Most quads have at most an opaque tint, which is then their vertex color.
        if (has_plain_paint && quad.flash.a == 0 && quad.tint.a == 255 && quad.opacity == 1) [[likely]] {
            style.color = std::bit_cast<Premultiplied>(quad.tint);
            shading = static_cast<std::uint64_t>(select_shading({.tint = quad.tint}));
        } else {
            const Paint paint = command.paint.on(quad);
            style = make_style(command, paint);
            shading = encode_shading(paint);
        }
        const auto& [x_axis, y_axis, origin] = quad.transform;
        const std::uint64_t hash =
            std::rotl(reinterpret_cast<std::uintptr_t>(quad.image) * std::uint64_t{0x9E3779B97F4A7C15} +
                          shading,
                      17) +
            to_hash_key(quad.source.position()) +
            std::bit_cast<std::uint64_t>(x_axis.x + 3 * x_axis.y + 7 * y_axis.x + 19 * y_axis.y);
        const auto make_key = [&] { return QuadKey{quad.image, quad.source, x_axis, y_axis, shading}; };
        const std::uint32_t index = entry_by_hash_.find(hash);
        const QuadEntry& entry = index != HashIndex::npos && entries_[index].key == make_key()
                                     ? entries_[index]
                                     : add_entry(make_key(), hash, command, quad, images);
        const Vec2 shift = command.to_screen(position + origin);
        for (std::size_t i = entry.first_prototype; i < entry.end_prototype; ++i)
            emit_quad(prototypes_[i], shift, style);
    });
}

[[gnu::noinline]] const Tessellator::QuadEntry& Tessellator::add_entry(const QuadKey& key, std::uint64_t hash,
                                                                       const DrawCommand& command,
                                                                       const Quad& quad,
                                                                       FrameImages& images) {
    const std::size_t first = prototypes_.size();
    Quad at_origin = quad;
    at_origin.transform.origin = {};
    visit_blit({{}, entry_axes_, command.clip, command.paint}, at_origin, {}, images, entry_sampling_,
               [&](const Blit& blit) { add_prototypes(blit); });
    entry_by_hash_.set(hash, static_cast<std::uint32_t>(entries_.size()));
    return entries_.emplace_back(QuadEntry{key, first, prototypes_.size()});
}

void Tessellator::add_prototypes(const Blit& blit) {
    using Alignment = Prototype::Alignment;
    const Patch::Shading shading = select_shading(blit.paint);
    const Paint baked = shading == Patch::Shading::TintAndFlash ? blit.paint : Paint{};
    const int side = atlas_.max_region_side();
    for (int y = 0; y < blit.source.height; y += side)
        for (int x = 0; x < blit.source.width; x += side) {
            const Blit part{
                blit.image, intersection(blit.source, {blit.source.x + x, blit.source.y + y, side, side}),
                blit.to_screen * Transform::translation(to_vec2(Point{x, y})), blit.paint, blit.sampling};
            const Sampler sampler = part.sampler();
            const Alignment alignment = part.snaps()             ? Alignment::Snapped
                                        : part.is_axis_aligned() ? Alignment::AxisAligned
                                                                 : Alignment::Rotated;
            prototypes_.push_back({alignment,
                                   part.bounds(),
                                   part.corners(),
                                   sampler.to_source,
                                   {blit.image.get(), blit.source, part.source, sampler.sampling, shading,
                                    baked.tint, baked.flash},
                                   blit.image});
        }
}

inline void Tessellator::set_texel(Vertex& vertex, const Prototype& prototype, Vec2 on_screen) const {
    // Corners that were rounded to integer pixels lie slightly outside the patch, in its border.
    constexpr double max_overshoot = Atlas::border - 0.5;
    const auto to_coordinate = [per_texel = 1.0 / atlas_.texture_side()](double texel, int size,
                                                                         double corner) {
        return static_cast<float>((corner + std::clamp(texel, -max_overshoot, size + max_overshoot)) *
                                  per_texel);
    };
    const Vec2 texel = prototype.to_patch(on_screen);
    vertex.u = to_coordinate(texel.x, prototype.patch.region.width, prototype.patch_corner.x);
    vertex.v = to_coordinate(texel.y, prototype.patch.region.height, prototype.patch_corner.y);
}

bool Tessellator::make_resident(Prototype& prototype) {
    const std::optional<Atlas::Slot> slot = atlas_.get_slot(prototype.patch, prototype.image);
    if (!slot)
        return false;
    prototype.texture = slot->texture;
    prototype.patch_corner = to_vec2(slot->area.position() + Point{Atlas::border, Atlas::border});
    for (std::size_t i = 0; i < prototype.corners.size(); ++i)
        set_texel(prototype.vertices[i], prototype, prototype.corners[i]);
    return true;
}

inline void Tessellator::emit_quad(Prototype& prototype, Vec2 shift, Style& style) {
    const IntRect pixels = pixels_in(prototype.bounds.moved(shift));
    const IntRect visible = intersection(pixels, style.mesh.clip);
    if (visible.empty() || (!prototype.texture && !make_resident(prototype)))
        return;
    style.mesh.texture = *prototype.texture;
    Vertex* vertices = queue_.add_quad(style.mesh, visible);
    const auto set_vertex = [&, color = style.color](std::size_t index, auto x, auto y) {
        Vertex& vertex = vertices[index];
        vertex.x = static_cast<float>(x);
        vertex.y = static_cast<float>(y);
        vertex.color = color;
        vertex.u = prototype.vertices[index].u;
        vertex.v = prototype.vertices[index].v;
    };
    if (prototype.alignment == Prototype::Alignment::Rotated) {
        for (std::size_t i = 0; i < prototype.corners.size(); ++i)
            set_vertex(i, prototype.corners[i].x + shift.x, prototype.corners[i].y + shift.y);
        return;
    }
    set_vertex(0, pixels.x, pixels.y);
    set_vertex(1, pixels.right(), pixels.y);
    set_vertex(2, pixels.right(), pixels.bottom());
    set_vertex(3, pixels.x, pixels.bottom());
    if (prototype.alignment == Prototype::Alignment::AxisAligned)
        for (Vertex& vertex : std::span(vertices, 4))
            set_texel(vertex, prototype, Vec2{vertex.x, vertex.y} - shift);
}

} // namespace tz::image
