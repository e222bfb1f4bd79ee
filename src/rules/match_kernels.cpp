#include "rules/match_kernels.hpp"

#include "base/dispatch.hpp"

#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "rules/match_kernels.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace tz::rules::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

HWY_INLINE RunMask match_patterns(const Cell* cells, std::span<const CellPattern> patterns) {
    const hn::CappedTag<std::uint32_t, run_length> d;
    RunMask listed = 0;
    for (std::size_t i = 0; i < run_length; i += hn::Lanes(d)) {
        const auto current = hn::LoadU(d, reinterpret_cast<const std::uint32_t*>(cells + i));
        auto found = hn::FirstN(d, 0);
        for (const auto [cell, ignored] : patterns) {
            const auto ignored_bits = hn::Set(d, static_cast<std::uint32_t>(ignored) << Cell::index_bits);
            const auto expected = hn::Or(hn::Set(d, std::bit_cast<std::uint32_t>(cell)), ignored_bits);
            found = hn::Or(found, hn::Eq(hn::Or(current, ignored_bits), expected));
        }
        std::array<std::uint8_t, 8> bits{};
        hn::StoreMaskBits(d, found, bits.data());
        listed |= (bits[0] | RunMask{bits[1]} << 8) << i;
    }
    return listed;
}

RunMask match_run(std::span<const Condition> conditions, const InputView& inputs) {
    RunMask mask = (RunMask{1} << run_length) - 1;
    for (const Condition& condition : conditions) {
        const Cell* cells = inputs.origin + condition.input * inputs.layer_stride +
                            condition.offset.y * inputs.row_stride + condition.offset.x;
        const RunMask listed = match_patterns(cells, condition.patterns);
        mask &= condition.forbids ? ~listed : listed;
        if (mask == 0)
            break;
    }
    return mask;
}

} // namespace tz::rules::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tz::rules {

RunMask match_run(std::span<const Condition> conditions, const InputView& inputs) {
    static const auto kernel = TERRAZZO_SELECT_KERNEL(match_run);
    return kernel(conditions, inputs);
}

} // namespace tz::rules
#endif
