#include "format/tile_data/text_kernels.hpp"

#include "base/dispatch.hpp"

#include <algorithm>
#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "format/tile_data/text_kernels.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace tz::format::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

constexpr std::size_t max_block = 64;
using Bytes = hn::CappedTag<std::uint8_t, max_block>;

template <class D>
HWY_INLINE hn::Vec<D> load_text(D d, const char* text) {
    return hn::LoadU(d, reinterpret_cast<const std::uint8_t*>(text));
}

template <class D>
HWY_INLINE hn::Mask<D> is_equal(D d, hn::Vec<D> text, char c) {
    return hn::Eq(text, hn::Set(d, static_cast<std::uint8_t>(c)));
}

template <class D>
HWY_INLINE hn::Mask<D> is_in_range(D d, hn::Vec<D> text, std::uint8_t first, std::uint8_t last) {
    return hn::Lt(hn::Sub(text, hn::Set(d, first)), hn::Set(d, static_cast<std::uint8_t>(last - first + 1)));
}

std::size_t find_word(std::string_view text, std::string_view word, std::size_t from) {
    const Bytes d;
    while (from < text.size() && text.size() - from >= hn::Lanes(d) + word.size()) {
        const char* offset = text.data() + from;
        const auto candidates = hn::And(hn::And(is_equal(d, load_text(d, offset), word[0]),
                                                is_equal(d, load_text(d, offset + 1), word[1])),
                                        is_equal(d, load_text(d, offset + word.size() - 1), word.back()));
        const auto lane = hn::FindFirstTrue(d, candidates);
        if (lane >= 0 && text.substr(from + lane).starts_with(word))
            return from + lane;
        from += lane < 0 ? hn::Lanes(d) : lane + 1;
    }
    return std::min(text.find(word, from), text.size());
}

std::size_t find_markup(std::string_view text, std::size_t from) {
    const Bytes d;
    for (; from + hn::Lanes(d) <= text.size(); from += hn::Lanes(d)) {
        const auto block = load_text(d, text.data() + from);
        const auto found =
            hn::Or(hn::Or(is_equal(d, block, '<'), is_equal(d, block, '>')), is_equal(d, block, '&'));
        if (!hn::AllFalse(d, found))
            return from + hn::FindFirstTrue(d, found);
    }
    return std::min(text.find_first_of("<>&", from), text.size());
}

#if HWY_TARGET == HWY_SCALAR

DecodeResult decode_number_blocks(std::string_view, std::span<std::uint32_t>) {
    return {};
}
DecodeResult decode_base64_blocks(std::string_view, std::span<char>) {
    return {};
}

#else

/// For each mask of byte positions in eight bytes, the shuffle that widens the first four selected bytes to
/// 32-bit words.
constexpr auto widening_shuffles = [] {
    std::array<std::array<std::uint8_t, 16>, 256> shuffles{};
    for (unsigned position_masks = 0; position_masks < shuffles.size(); ++position_masks) {
        shuffles[position_masks].fill(0x80);
        for (unsigned rest = position_masks, offset = 0; rest != 0 && offset < 16;
             rest &= rest - 1, offset += 4)
            shuffles[position_masks][offset] = static_cast<std::uint8_t>(std::countr_zero(rest));
    }
    return shuffles;
}();

/// For every position in a block, decodes the two digits that end `lookbehind` characters before it, as 0
/// to 99. `active_lanes` has the lanes whose number continues to the left.
HWY_INLINE hn::Vec<Bytes> decode_digit_pair(const char* block, int lookbehind,
                                            hn::Mask<Bytes>& active_lanes) {
    const Bytes d;
    const hn::Repartition<std::uint16_t, Bytes> wide;
    const auto digit = [&](int distance) HWY_ATTR {
        const auto text = load_text(d, block - distance);
        active_lanes = hn::And(active_lanes, is_in_range(d, text, '0', '9'));
        return hn::IfThenElseZero(active_lanes, hn::Sub(text, hn::Set(d, '0')));
    };
    const auto ones = digit(lookbehind);
    const auto tens = hn::BitCast(wide, digit(lookbehind + 1));
    return hn::Add(ones, hn::BitCast(d, hn::Mul(tens, hn::Set(wide, 10))));
}

/// Combines the digit pairs at the comma positions, eight characters at a time. Highway's `Compress` could
/// select them, but without AVX-512 GCC rebuilds its table on every call.
template <int Pairs>
HWY_INLINE std::size_t store_numbers(hn::Mask<Bytes> commas, const std::uint8_t* pairs,
                                     std::uint32_t* numbers) {
    const hn::Full128<std::uint8_t> bytes;
    const hn::Full128<std::uint32_t> words;
    std::uint8_t position_masks[max_block / 8];
    hn::StoreMaskBits(Bytes(), commas, position_masks);
    std::size_t count = 0;
    for (std::size_t i = 0; i < hn::Lanes(Bytes()) / 8; ++i) {
        const auto shuffle = hn::LoadU(bytes, widening_shuffles[position_masks[i]].data());
        const auto gather_at_commas = [&](int pair) HWY_ATTR {
            const auto eight = hn::LoadU(hn::Full64<std::uint8_t>(), pairs + pair * max_block + 8 * i);
            return hn::BitCast(words, hn::TableLookupBytesOr0(eight, shuffle));
        };
        auto value = gather_at_commas(Pairs - 1);
        for (int pair = Pairs - 2; pair >= 0; --pair)
            value = hn::Add(hn::Mul(value, hn::Set(words, 100)), gather_at_commas(pair));
        hn::StoreU(value, words, numbers + count);
        count += hwy::PopCount(position_masks[i]);
    }
    return count;
}

/// A sentinel, since GCC passes a `std::optional` through memory and stalls the processor.
constexpr std::size_t invalid_block = SIZE_MAX;

/// Decodes the numbers that end in `block`. Returns their count, or `invalid_block` if it has other text.
HWY_INLINE std::size_t decode_number_block(const char* block, std::uint32_t* numbers) {
    const Bytes d;
    const auto characters = load_text(d, block);
    const auto commas = is_equal(d, characters, ',');
    const auto digits = is_in_range(d, characters, '0', '9');
    const auto after_digit = is_in_range(d, load_text(d, block - 1), '0', '9');
    const auto spaces = hn::Or(is_equal(d, characters, ' '), is_in_range(d, characters, '\t', '\r'));
    if (!hn::AllTrue(d,
                     hn::Or(digits, hn::Or(hn::And(commas, after_digit), hn::AndNot(after_digit, spaces)))))
        return invalid_block;

    auto active_lanes = commas;
    const auto all_end_within = [&](int lookbehind) HWY_ATTR {
        return hn::AllFalse(
            d, hn::And(active_lanes, is_in_range(d, load_text(d, block - lookbehind), '0', '9')));
    };
    HWY_ALIGN std::uint8_t pairs[5 * max_block];
    hn::Store(decode_digit_pair(block, 1, active_lanes), d, pairs);
    hn::Store(decode_digit_pair(block, 3, active_lanes), d, pairs + max_block);
    if (all_end_within(5))
        return store_numbers<2>(commas, pairs, numbers);
    for (int pair = 2; pair < 5; ++pair)
        hn::Store(decode_digit_pair(block, 2 * pair + 1, active_lanes), d, pairs + pair * max_block);
    if (!all_end_within(11))
        return invalid_block;
    return store_numbers<5>(commas, pairs, numbers);
}

/// At most every second character ends a number, and the last store may overrun by one vector.
HWY_INLINE bool has_room_for_block(std::string_view text, std::span<std::uint32_t> numbers,
                                   DecodeResult done) {
    const std::size_t step = hn::Lanes(Bytes());
    return done.read + step <= text.size() && done.written + step / 2 + step / 4 <= numbers.size();
}

/// Most cells equal their left neighbor. While the text repeats the last field of the block before
/// `done.read`, this repeats the last number.
HWY_INLINE DecodeResult extend_run(std::string_view text, std::span<std::uint32_t> numbers,
                                   DecodeResult done) {
    const Bytes d;
    const hn::Repartition<std::uint32_t, Bytes> words;
    const std::size_t step = hn::Lanes(d);
    std::uint64_t commas = 0;
    hn::StoreMaskBits(d, is_equal(d, load_text(d, &text[done.read - step]), ','),
                      reinterpret_cast<std::uint8_t*>(&commas));
    const std::size_t field_end = std::bit_width(commas);
    const std::size_t field_start = std::bit_width(commas ^ std::bit_floor(commas));
    const std::size_t period = field_end - field_start;
    DecodeResult run{done.read - step + field_end, done.written};
    const auto is_repeated = [&]() HWY_ATTR {
        return has_room_for_block(text, numbers, run) &&
               hn::AllTrue(d, hn::Eq(load_text(d, &text[run.read]), load_text(d, &text[run.read - period])));
    };
    if (field_start == 0 || !is_repeated())
        return done;
    const auto number = hn::Set(words, numbers[run.written - 1]);
    const std::size_t fields_per_block = static_cast<unsigned>(step) / static_cast<unsigned>(period);
    do {
        hn::StoreU(number, words, &numbers[run.written]);
        hn::StoreU(number, words, &numbers[run.written + hn::Lanes(words)]);
        run = {run.read + fields_per_block * period, run.written + fields_per_block};
    } while (is_repeated());
    return run;
}

DecodeResult decode_number_blocks(std::string_view text, std::span<std::uint32_t> numbers) {
    DecodeResult done;
    while (has_room_for_block(text, numbers, done)) {
        const std::size_t count = decode_number_block(&text[done.read], &numbers[done.written]);
        if (count == invalid_block)
            break;
        done = extend_run(text, numbers, {done.read + hn::Lanes(Bytes()), done.written + count});
    }
    return {text.substr(0, done.read).rfind(',') + 1, done.written};
}

DecodeResult decode_base64_blocks(std::string_view text, std::span<char> bytes) {
    const Bytes d;
    const hn::Repartition<std::uint32_t, Bytes> words;
    const hn::Full128<std::uint8_t> part;
    const std::size_t step = hn::Lanes(d);
    HWY_ALIGN static constexpr std::uint8_t packing[16] = {2, 1, 0, 6, 5, 4, 10, 9, 8, 14, 13, 12};
    HWY_ALIGN std::uint8_t packed[max_block];
    DecodeResult result;
    for (; result.read + step <= text.size() && result.written + step <= bytes.size(); result.read += step) {
        const auto block = load_text(d, text.data() + result.read);
        auto values = hn::Set(d, 255);
        const auto translate = [&](std::uint8_t first, std::uint8_t last, int value) HWY_ATTR {
            const auto shifted = hn::Add(block, hn::Set(d, static_cast<std::uint8_t>(value - first)));
            values = hn::IfThenElse(is_in_range(d, block, first, last), shifted, values);
        };
        translate('A', 'Z', 0);
        translate('a', 'z', 26);
        translate('0', '9', 52);
        translate('+', '+', 62);
        translate('/', '/', 63);
        if (!hn::AllTrue(d, is_in_range(d, values, 0, 63)))
            break;
        const auto sextets = hn::BitCast(words, values);
        const auto alternate = hn::Set(words, 0x003F003F);
        const auto merged_sextets = hn::Or(hn::ShiftLeft<6>(hn::And(sextets, alternate)),
                                           hn::And(hn::ShiftRight<8>(sextets), alternate));
        const auto triples = hn::Or(hn::ShiftLeft<12>(merged_sextets), hn::ShiftRight<16>(merged_sextets));
        hn::Store(hn::TableLookupBytes(hn::BitCast(d, triples), hn::LoadDup128(d, packing)), d, packed);
        for (std::size_t i = 0; i < step; i += 16, result.written += 12)
            hn::StoreU(hn::Load(part, packed + i), part,
                       reinterpret_cast<std::uint8_t*>(&bytes[result.written]));
    }
    return result;
}

#endif

} // namespace tz::format::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tz::format {

std::size_t find_word(std::string_view text, std::string_view word, std::size_t from) {
    static const auto kernel = TERRAZZO_SELECT_KERNEL(find_word);
    return kernel(text, word, from);
}

std::size_t find_markup(std::string_view text, std::size_t from) {
    static const auto kernel = TERRAZZO_SELECT_KERNEL(find_markup);
    return kernel(text, from);
}

DecodeResult decode_number_blocks(std::string_view text, std::span<std::uint32_t> numbers) {
    static const auto kernel = TERRAZZO_SELECT_KERNEL(decode_number_blocks);
    return kernel(text, numbers);
}

DecodeResult decode_base64_blocks(std::string_view text, std::span<char> bytes) {
    static const auto kernel = TERRAZZO_SELECT_KERNEL(decode_base64_blocks);
    return kernel(text, bytes);
}

} // namespace tz::format
#endif
