#pragma once

#include <terrazzo/image/codec.hpp>

#include <functional>

namespace tz::image {

/// Called with the size of an image before its pixels are allocated. An error aborts the operation.
using ReservePixels = std::function<Result<>(Size)>;

/// `decode_image`, with a memory budget that is shared with other images.
Result<Image> decode_within_budget(std::string_view bytes, const Limits& limits,
                                   const ReservePixels& reserve);

Diagnostic make_memory_limit_error(std::string_view purpose, std::uint64_t byte_count, std::uint64_t limit);

constexpr std::uint64_t get_byte_count(Size size) {
    return sizeof(Color) * static_cast<std::uint64_t>(size.empty() ? 0 : size.area());
}

} // namespace tz::image
