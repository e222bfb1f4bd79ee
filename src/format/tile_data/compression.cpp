#include "format/interface/compression.hpp"

#include <libdeflate.h>
#include <zstd.h>
#include <zstd_errors.h>

#include <algorithm>

namespace tz::format {
namespace {

DecompressStatus get_status_for_size(std::size_t actual_size, std::size_t expected_size) {
    return actual_size == expected_size ? DecompressStatus::Complete : DecompressStatus::OutputTooShort;
}

/// libdeflate's level 5 is up to twice as fast on cells as its level 6, for about the size of zlib's default.
int get_default_level(Encoding encoding) {
    return encoding == Encoding::Zstd ? 6 : 5;
}

} // namespace

DecompressStatus Decompressor::decompress(Encoding encoding, std::string_view compressed,
                                          std::span<std::byte> output) {
    if (encoding == Encoding::Zstd) {
        if (!zstd_)
            zstd_ = {ZSTD_createDCtx(), ZSTD_freeDCtx};
        if (!zstd_)
            return DecompressStatus::Corrupt;
        size_ = ZSTD_decompressDCtx(zstd_.get(), output.data(), output.size(), compressed.data(),
                                    compressed.size());
        if (ZSTD_getErrorCode(size_) == ZSTD_error_dstSize_tooSmall)
            return DecompressStatus::OutputTooLong;
        return ZSTD_isError(size_) != 0 ? DecompressStatus::Corrupt
                                        : get_status_for_size(size_, output.size());
    }
    if (!deflate_)
        deflate_ = {libdeflate_alloc_decompressor(), libdeflate_free_decompressor};
    if (!deflate_)
        return DecompressStatus::Corrupt;
    const auto inflate =
        compressed.starts_with("\x1F\x8B") ? libdeflate_gzip_decompress_ex : libdeflate_zlib_decompress_ex;
    std::size_t consumed_size = 0;
    const auto status = inflate(deflate_.get(), compressed.data(), compressed.size(), output.data(),
                                output.size(), &consumed_size, &size_);
    if (status == LIBDEFLATE_INSUFFICIENT_SPACE)
        return DecompressStatus::OutputTooLong;
    return status == LIBDEFLATE_SUCCESS && consumed_size == compressed.size()
               ? get_status_for_size(size_, output.size())
               : DecompressStatus::Corrupt;
}

Compressor::Compressor(Encoding encoding, int level)
    : encoding_(encoding), level_(level == -1 ? get_default_level(encoding)
                                              : std::clamp(level, 1, encoding == Encoding::Zstd ? 22 : 9)) {
    if (encoding == Encoding::Zstd)
        zstd_ = {ZSTD_createCCtx(), ZSTD_freeCCtx};
    else if (encoding == Encoding::Gzip || encoding == Encoding::Zlib)
        deflate_ = {libdeflate_alloc_compressor(level_), libdeflate_free_compressor};
}

std::optional<std::string> Compressor::compress(std::string_view bytes) {
    if (encoding_ == Encoding::Base64)
        return std::string(bytes);
    std::string compressed;
    std::size_t size = 0;
    if (zstd_) {
        compressed.resize(ZSTD_compressBound(bytes.size()));
        size = ZSTD_compressCCtx(zstd_.get(), compressed.data(), compressed.size(), bytes.data(),
                                 bytes.size(), level_);
    } else if (deflate_) {
        compressed.resize(libdeflate_gzip_compress_bound(deflate_.get(), bytes.size()));
        const auto deflate =
            encoding_ == Encoding::Gzip ? libdeflate_gzip_compress : libdeflate_zlib_compress;
        size = deflate(deflate_.get(), bytes.data(), bytes.size(), compressed.data(), compressed.size());
    }
    if (size == 0 || size > compressed.size())
        return {};
    compressed.resize(size);
    return compressed;
}

} // namespace tz::format
