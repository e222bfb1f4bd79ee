#pragma once

#include "image_pool.hpp"

#include <array>

namespace tz::gl {

/// A map's palette on the GPU: every frame of every tile under every flip, with the times at which frames
/// end, so that nothing is uploaded as animations run. In texels of four words, it holds:
///  - for each image, its `ImagePool::Allocation`;
///  - for each tile, its first record, its number of frames, and the length of its cycle or 0;
///  - for each frame a record: end time, image and whether it takes a tint; source rectangle; then two texels
///  for each combination of flips: the transform from anchor space to the source.
class AppearanceTexture {
public:
    AppearanceTexture(const Api& api, const TileAppearanceTable& appearances)
        : texture_(api, Unit::Appearances), revision_(appearances.revision()) {}

    bool belongs_to(const TileAppearanceTable& appearances) const {
        return revision_.shares_log(appearances.revision());
    }
    /// Appends new entries of `appearances`, and requests their images from `pool`. False if the table is too
    /// large for a texture.
    bool sync(const TileAppearanceTable& appearances, FrameImages& images, ImagePool& pool,
              int max_texture_side);
    /// After the pool's `commit`. Uploads the table if it changed.
    void bind(const ImagePool& pool);

    int tiles_start() const { return static_cast<int>(allocations_.size()); }
    int records_start() const { return static_cast<int>(allocations_.size() + tiles_.size()); }

private:
    using Texel = std::array<std::uint32_t, 4>;

    void add_appearance(const TileAppearanceTable& appearances, std::uint32_t appearance);
    void add_record(const TileAppearanceTable& appearances, std::uint32_t appearance, std::size_t frame,
                    std::uint32_t end_time);

    Texture texture_;
    Revision revision_;
    std::vector<const ImageRef*> images_;
    HashIndex image_index_;
    std::vector<std::optional<std::uint32_t>> handles_;
    std::vector<ImagePool::Allocation> allocations_;
    std::vector<Texel> tiles_;
    std::vector<Texel> records_;
    bool stale_ = true;
};

} // namespace tz::gl
