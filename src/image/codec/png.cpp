#include "base/large_pages.hpp"
#include "format/interface/image_header.hpp"
#include "image/codec/decoders.hpp"
#include "image/codec/png_kernels.hpp"

#include <memory>

#include <libdeflate.h>
#include <spng.h>

namespace tz::image {
namespace {

/// Concatenates the consecutive IDAT chunks. Returns empty if one is truncated or fails its checksum.
std::string collect_png_data(std::string_view bytes) {
    constexpr std::size_t signature_size = 8;
    constexpr std::size_t chunk_overhead = 12;
    std::string data;
    data.reserve(bytes.size());
    for (bytes.remove_prefix(signature_size); bytes.size() >= chunk_overhead;) {
        const format::BinaryView view{bytes};
        const auto size = static_cast<std::size_t>(view.read_big_endian(0, 4));
        if (size > bytes.size() - chunk_overhead)
            break;
        if (const std::string_view chunk = bytes.substr(4, 4 + size); chunk.starts_with("IDAT")) {
            if (libdeflate_crc32(0, chunk.data(), chunk.size()) != view.read_big_endian(8 + size, 4))
                break;
            data += chunk.substr(4);
        } else if (!data.empty()) {
            return data;
        }
        bytes.remove_prefix(chunk_overhead + size);
    }
    return {};
}

/// Returns 3 or 4 for a sequential image of 8-bit RGB or RGBA without a transparent color, and otherwise 0.
std::size_t get_truecolor_channel_count(spng_ctx* png) {
    spng_ihdr header{};
    spng_trns transparent_color{};
    if (spng_get_ihdr(png, &header) != 0 || header.bit_depth != 8 || header.interlace_method != 0 ||
        spng_get_trns(png, &transparent_color) != SPNG_ECHUNKAVAIL)
        return 0;
    return header.color_type == SPNG_COLOR_TYPE_TRUECOLOR_ALPHA ? 4
           : header.color_type == SPNG_COLOR_TYPE_TRUECOLOR     ? 3
                                                                : 0;
}

/// Most tilesets are truecolor, which libdeflate and vector code decode several times as fast as libspng.
/// Returns false for any irregular data, so that libspng validates it.
bool try_decode_truecolor(std::string_view bytes, std::size_t channel_count, const Limits& limits,
                          Image& image) {
    const auto width = static_cast<std::size_t>(image.size().width);
    const auto height = static_cast<std::size_t>(image.size().height);
    const std::size_t size = height * (1 + channel_count * width);
    // The buffer is temporary and outside the budget, so it must be a small part of it.
    if (size > limits.memory_bytes / 32)
        return false;
    const std::string compressed = collect_png_data(bytes);
    const auto filtered = std::make_unique_for_overwrite<std::uint8_t[]>(size + 1);
    advise_large_pages(filtered.get(), size);
    filtered[size] = 0;
    const std::unique_ptr<libdeflate_decompressor, void (*)(libdeflate_decompressor*)> decompressor(
        libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
    return decompressor &&
           libdeflate_zlib_decompress(decompressor.get(), compressed.data(), compressed.size(),
                                      filtered.get(), size, nullptr) == LIBDEFLATE_SUCCESS &&
           unfilter_png_rows({filtered.get(), width, height, channel_count}, as_writable_bytes(image));
}

using PngContext = std::unique_ptr<spng_ctx, void (*)(spng_ctx*)>;

PngContext open_png(std::string_view bytes) {
    // The checksum of each chunk already covers the compressed bytes.
    PngContext png(spng_ctx_new(SPNG_CTX_IGNORE_ADLER32), spng_ctx_free);
    spng_set_png_buffer(png.get(), bytes.data(), bytes.size());
    return png;
}

} // namespace

Result<> decode_png(std::string_view bytes, const Limits& limits, Image& image) {
    if (const std::size_t channel_count = get_truecolor_channel_count(open_png(bytes).get());
        channel_count != 0 && try_decode_truecolor(bytes, channel_count, limits, image))
        return Success{};
    if (const int error = spng_decode_image(open_png(bytes).get(), as_writable_bytes(image),
                                            image.pixels().size_bytes(), SPNG_FMT_RGBA8, SPNG_DECODE_TRNS))
        return make_corruption_error("PNG", error == SPNG_IO_EOF ? truncation_message : spng_strerror(error));
    return Success{};
}

} // namespace tz::image
