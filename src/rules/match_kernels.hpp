#pragma once

#include "rule_map.hpp"

namespace tz::rules {

/// Rules are matched at this many positions in a row at once.
inline constexpr int run_length = 16;

/// Bit i is for the position i to the right of the first.
using RunMask = std::uint32_t;

/// The cells of all input layers, addressed relative to one position.
struct InputView {
    const Cell* origin = nullptr;
    std::ptrdiff_t row_stride = 0; ///< Signed, because a staggered rule has negative offsets.
    std::size_t layer_stride = 0;
};

/// The positions at which all the conditions hold.
RunMask match_run(std::span<const Condition> conditions, const InputView& inputs);

} // namespace tz::rules
