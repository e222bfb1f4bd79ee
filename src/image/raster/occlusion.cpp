#include "image/raster/occlusion.hpp"

namespace tz::image {

void Occlusion::reset(const IntRect& band, Point corner) {
    band_ = band;
    origin_ = {band.x - ((band.x - corner.x) & (block_side - 1)),
               band.y - ((band.y - corner.y) & (block_side - 1))};
    words_per_row_ = (band.right() - origin_.x) / block_side / 64 + 1;
    bits_.assign(static_cast<std::size_t>(words_per_row_) * ((band.bottom() - origin_.y) / block_side + 1),
                 0);
}

/// Whether `visit(word, mask)` is true for every word that holds some of the blocks.
template <class Self, class Visit>
bool Occlusion::all_of_words(Self& self, const IntRect& blocks, const Visit& visit) {
    for (int x = blocks.x; x < blocks.right(); x = (x | 63) + 1) {
        const int count = std::min(blocks.right(), (x | 63) + 1) - x;
        const std::uint64_t mask = ~std::uint64_t{0} >> (64 - count) << (x & 63);
        for (int y = blocks.y; y < blocks.bottom(); ++y)
            if (!visit(self.bits_[static_cast<std::size_t>(y) * self.words_per_row_ + (x >> 6)], mask))
                return false;
    }
    return true;
}

bool Occlusion::is_occluded(const IntRect& area) const {
    const IntRect relative = area.moved(Point{} - origin_);
    const IntRect touched = IntRect::from_edges(relative.x >> block_bits, relative.y >> block_bits,
                                                (relative.right() + block_side - 1) >> block_bits,
                                                (relative.bottom() + block_side - 1) >> block_bits);
    return all_of_words(*this, touched,
                        [](std::uint64_t word, std::uint64_t mask) { return (word & mask) == mask; });
}

void Occlusion::add_occluder(const IntRect& area) {
    // A block that crosses the band's edge is covered if its part inside the band is.
    const auto round_inward = [](int edge, int band_edge, int origin, int partial_block_bias,
                                 int full_block_bias) {
        return (edge - origin + (edge == band_edge ? partial_block_bias : full_block_bias)) >> block_bits;
    };
    constexpr int round_up = block_side - 1;
    const IntRect inside =
        IntRect::from_edges(round_inward(area.x, band_.x, origin_.x, 0, round_up),
                            round_inward(area.y, band_.y, origin_.y, 0, round_up),
                            round_inward(area.right(), band_.right(), origin_.x, round_up, 0),
                            round_inward(area.bottom(), band_.bottom(), origin_.y, round_up, 0));
    all_of_words(*this, inside, [](std::uint64_t& word, std::uint64_t mask) {
        word |= mask;
        return true;
    });
}

} // namespace tz::image
