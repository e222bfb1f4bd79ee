#include "image/mesh/atlas.hpp"

#include <bit>

#define STB_RECT_PACK_IMPLEMENTATION
#define STBRP_STATIC
#include <stb_rect_pack.h>

namespace tz::image {
namespace {

constexpr int preferred_texture_side = 2048;
constexpr std::uint64_t max_idle_patch_frame_count = 256;
/// The atlas is repacked if it has more textures than this, and less than a quarter of them is in use.
constexpr std::int64_t min_repacked_texture_count = 6;

void copy_with_border(Canvas& pixels, const Patch& patch) {
    const IntRect area = patch.region.grown(Atlas::border);
    const IntRect inner = intersection(area, patch.source);
    if (pixels.size() != area.size())
        pixels = Canvas(area.size());
    for (int y = 0; y < area.height; ++y) {
        const Premultiplied* source =
            &(*patch.image)[{inner.x, std::clamp(area.y + y, inner.y, inner.bottom() - 1)}];
        Premultiplied* end = std::fill_n(&pixels[{0, y}], inner.x - area.x, source[0]);
        std::fill_n(std::copy_n(source, inner.width, end), area.right() - inner.right(),
                    source[inner.width - 1]);
    }
}

void apply_shading(Canvas& pixels, const Patch& patch) {
    if (patch.shading == Patch::Shading::TintAndFlash)
        shade(pixels, patch.tint, patch.flash);
    if (patch.shading != Patch::Shading::OverWhite)
        return;
    for (Premultiplied& pixel : pixels.pixels()) {
        const auto add_white = [&](int channel) {
            return static_cast<std::uint8_t>(std::min(channel + 255 - pixel.a, 255));
        };
        pixel = premultiplied({add_white(pixel.r), add_white(pixel.g), add_white(pixel.b), pixel.a});
    }
}

} // namespace

/// Allocates rectangles in one square texture. stb keeps pointers into it, so it cannot be copied or moved.
class Atlas::Packer {
public:
    explicit Packer(int side) : nodes_(static_cast<std::size_t>(side)) {
        stbrp_init_target(&context_, side, side, nodes_.data(), side);
    }
    Packer(const Packer&) = delete;
    Packer& operator=(const Packer&) = delete;

    std::optional<IntRect> allocate(Size size) {
        stbrp_rect rect{};
        rect.w = static_cast<stbrp_coord>(size.width);
        rect.h = static_cast<stbrp_coord>(size.height);
        if (stbrp_pack_rects(&context_, &rect, 1) == 0)
            return {};
        return IntRect{rect.x, rect.y, size.width, size.height};
    }

private:
    stbrp_context context_{};
    std::vector<stbrp_node> nodes_;
};

std::size_t Atlas::PatchHash::operator()(const Patch& patch) const {
    return std::hash<const Canvas*>()(patch.image) +
           static_cast<std::size_t>(to_hash_key(patch.region.position()) * 0x9E3779B97F4A7C15 >> 32) +
           std::bit_cast<std::uint32_t>(patch.flash);
}

Atlas::Atlas(RenderDevice& device, ImageCache diagnostics)
    : device_(device), diagnostics_(std::move(diagnostics)) {}

Atlas::~Atlas() {
    clear();
}

void Atlas::begin_frame(int max_texture_side) {
    const int side = std::clamp(max_texture_side, 4 * border, preferred_texture_side);
    if (std::exchange(texture_side_, side) != side)
        clear();
    if (++frame_ % max_idle_patch_frame_count != 0)
        return;
    release_unused_entries();
    std::int64_t texture_count = 0;
    std::int64_t used_texel_count = 0;
    for (std::size_t i = 0; i < textures_.size(); ++i) {
        if (textures_[i].used_texel_count == 0)
            destroy_texture(i);
        texture_count += textures_[i].packer ? 1 : 0;
        used_texel_count += textures_[i].used_texel_count;
    }
    if (texture_count > min_repacked_texture_count && 4 * used_texel_count < texture_count * side * side)
        clear();
}

void Atlas::clear() {
    for (std::size_t i = 0; i < textures_.size(); ++i)
        destroy_texture(i);
    entries_.clear();
}

void Atlas::destroy_texture(std::size_t index) {
    if (std::exchange(textures_[index], {}).packer)
        device_.destroy_texture(static_cast<TextureId>(index));
}

void Atlas::release(const Slot& slot) {
    Texture& texture = textures_[std::to_underlying(slot.texture)];
    texture.used_texel_count -= slot.area.size().area();
    texture.free_areas.push_back(slot.area);
    if (texture.used_texel_count == 0)
        texture = {std::make_unique<Packer>(texture_side_), texture.sampling};
}

void Atlas::release_unused_entries() {
    last_release_frame_ = frame_;
    std::erase_if(entries_, [&](const auto& keyed_entry) {
        const auto& [patch, entry] = keyed_entry;
        // A fading flash makes new patches in every frame, so those are kept only briefly.
        const std::uint64_t max_idle_count = entry.image.expired() ? 0
                                             : patch.shading == Patch::Shading::TintAndFlash
                                                 ? 8
                                                 : max_idle_patch_frame_count;
        const bool is_unused = entry.last_used_frame + max_idle_count < frame_;
        if (is_unused)
            release(entry.slot);
        return is_unused;
    });
}

std::optional<Atlas::Slot> Atlas::find_space(Size size, Sampling sampling) {
    for (std::size_t i = 0; i < textures_.size(); ++i) {
        Texture& texture = textures_[i];
        if (!texture.packer || texture.sampling != sampling)
            continue;
        std::optional<IntRect> area;
        if (const auto freed = std::ranges::find(texture.free_areas, size, &IntRect::size);
            freed != texture.free_areas.end()) {
            area = std::exchange(*freed, texture.free_areas.back());
            texture.free_areas.pop_back();
        } else {
            area = texture.packer->allocate(size);
        }
        if (area) {
            texture.used_texel_count += size.area();
            return Slot{static_cast<TextureId>(i), *area};
        }
    }
    return {};
}

std::optional<Atlas::Slot> Atlas::allocate(Size size, Sampling sampling) {
    // Rounding large sizes up lets a freed slot fit more of the later patches.
    const auto to_slot_side = [&](int side) {
        constexpr int step = 64;
        return std::min((side <= step ? side : (side + step - 1) / step * step) + 2 * border, texture_side_);
    };
    size = {to_slot_side(size.width), to_slot_side(size.height)};
    std::optional<Slot> slot = find_space(size, sampling);
    if (!slot && last_release_frame_ != frame_) {
        release_unused_entries();
        slot = find_space(size, sampling);
    }
    if (slot)
        return slot;
    const auto index = static_cast<std::size_t>(
        std::ranges::find_if(textures_, [](const Texture& texture) { return !texture.packer; }) -
        textures_.begin());
    const Result<> created =
        device_.create_texture(static_cast<TextureId>(index), {texture_side_, texture_side_}, sampling);
    if (!created) {
        diagnostics_.warn(created.error());
        return {};
    }
    textures_.resize(std::max(textures_.size(), index + 1));
    textures_[index] = {std::make_unique<Packer>(texture_side_), sampling};
    return find_space(size, sampling);
}

std::optional<Atlas::Slot> Atlas::get_slot(const Patch& patch, const std::shared_ptr<const Canvas>& image) {
    auto found = entries_.find(patch);
    if (found != entries_.end() && found->second.image.expired()) {
        // Another image had the same address. A queued mesh may still use its slot, which is then left
        // unused.
        if (found->second.last_used_frame < frame_)
            release(found->second.slot);
        entries_.erase(std::exchange(found, entries_.end()));
    }
    if (found == entries_.end()) {
        const std::optional<Slot> slot = allocate(patch.region.size(), patch.sampling);
        if (!slot)
            return {};
        copy_with_border(staging_, patch);
        apply_shading(staging_, patch);
        device_.update_texture(slot->texture, slot->area.position(), staging_);
        found = entries_.emplace(patch, Entry{*slot, image}).first;
    }
    found->second.last_used_frame = frame_;
    return found->second.slot;
}

} // namespace tz::image
