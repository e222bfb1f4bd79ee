#include "appearance_texture.hpp"

#include "texture_layout.hpp"

#include <bit>

namespace tz::gl {
namespace {

std::uint32_t to_word(std::chrono::milliseconds time) {
    return static_cast<std::uint32_t>(std::min<std::int64_t>(time.count(), UINT32_MAX));
}

std::array<std::uint32_t, 4> to_texel(Vec2 a, Vec2 b) {
    return std::bit_cast<std::array<std::uint32_t, 4>>(std::array{
        static_cast<float>(a.x), static_cast<float>(a.y), static_cast<float>(b.x), static_cast<float>(b.y)});
}

} // namespace

bool AppearanceTexture::sync(const TileAppearanceTable& appearances, FrameImages& images, ImagePool& pool,
                             int max_texture_side) {
    while (tiles_.size() < appearances.size())
        add_appearance(appearances, static_cast<std::uint32_t>(tiles_.size()));
    handles_.clear();
    for (const ImageRef* image : images_) {
        const std::shared_ptr<const Canvas>& pixels = images.get(*image);
        handles_.push_back(pixels ? std::optional(pool.request_image(pixels)) : std::nullopt);
    }
    return std::cmp_less((images_.size() + tiles_.size() + records_.size()) / appearance_width,
                         max_texture_side);
}

void AppearanceTexture::add_appearance(const TileAppearanceTable& appearances, std::uint32_t appearance) {
    stale_ = true;
    Texel& tile = tiles_.emplace_back(Texel{static_cast<std::uint32_t>(records_.size())});
    if (!appearances.quads()[appearance].image)
        return;
    const std::span<const Frame> frames = appearances.animation(appearance);
    constexpr auto never = std::chrono::milliseconds::max();
    for (ActiveFrame active = frames.empty() ? ActiveFrame{0, never} : find_active_frame(frames, {});
         active.index == tile[1];) {
        add_record(appearances, appearance, tile[1]++, to_word(active.until));
        tile[2] = active.until == never ? 0 : to_word(active.until);
        if (active.until != never)
            active = find_active_frame(frames, active.until + std::chrono::milliseconds(1));
    }
}

void AppearanceTexture::add_record(const TileAppearanceTable& appearances, std::uint32_t appearance,
                                   std::size_t frame, std::uint32_t end_time) {
    const Quad unflipped = appearances.flipped(appearance, Flips::None, frame);
    const auto address = reinterpret_cast<std::uintptr_t>(unflipped.image);
    if (image_index_.find(address) == HashIndex::npos) {
        image_index_.set(address, static_cast<std::uint32_t>(images_.size()));
        images_.push_back(unflipped.image);
    }
    records_.push_back({end_time, image_index_.find(address), unflipped.takes_tint ? 1U : 0U});
    records_.push_back(
        std::bit_cast<Texel>(unflipped.transform.is_invertible() ? unflipped.source : IntRect{}));
    for (int flips = 0; flips < flip_combination_count; ++flips) {
        const Transform to_anchor =
            appearances.flipped(appearance, static_cast<Flips>(flips), frame).transform;
        const Transform to_source = to_anchor.is_invertible() ? to_anchor.inverse() : Transform{};
        records_.push_back(to_texel(to_source.x_axis, to_source.y_axis));
        records_.push_back(to_texel(to_source.origin, {}));
    }
}

void AppearanceTexture::bind(const ImagePool& pool) {
    allocations_.resize(handles_.size());
    for (std::size_t i = 0; i < handles_.size(); ++i) {
        const ImagePool::Allocation allocation =
            handles_[i] ? pool.get_allocation(*handles_[i]) : ImagePool::Allocation{};
        stale_ = std::exchange(allocations_[i], allocation) != allocation || stale_;
    }
    if (!std::exchange(stale_, false))
        return texture_.bind();
    std::vector<Texel> texels(allocations_.size());
    std::ranges::transform(allocations_, texels.begin(), [](const ImagePool::Allocation& allocation) {
        return std::bit_cast<Texel>(allocation);
    });
    texels.insert(texels.end(), tiles_.begin(), tiles_.end());
    texels.insert(texels.end(), records_.begin(), records_.end());
    const int rows = static_cast<int>(texels.size() / appearance_width + 1);
    texels.resize(static_cast<std::size_t>(rows) * appearance_width);
    texture_.allocate({appearance_width, rows}, 1, texels.data());
}

} // namespace tz::gl
