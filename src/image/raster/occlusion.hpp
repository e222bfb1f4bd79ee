#pragma once

#include <terrazzo/model/geometry.hpp>

#include <vector>

namespace tz::image {

/// A bit mask of the 8×8 blocks of a band that opaque tiles cover.
class Occlusion {
public:
    static constexpr int block_bits = 3;
    static constexpr int block_side = 1 << block_bits;

    /// `corner` aligns the block grid. Culling is most effective if it is a tile's corner.
    void reset(const IntRect& band, Point corner);
    bool is_occluded(const IntRect& area) const;
    void add_occluder(const IntRect& area);

private:
    template <class Self, class Visit>
    static bool all_of_words(Self& self, const IntRect& blocks, const Visit& visit);

    IntRect band_;
    Point origin_;
    int words_per_row_ = 0;
    std::vector<std::uint64_t> bits_;
};

} // namespace tz::image
