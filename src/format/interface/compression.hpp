#pragma once

#include <terrazzo/base/export.hpp>
#include <terrazzo/model/map.hpp>

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

struct libdeflate_compressor;
struct libdeflate_decompressor;
struct ZSTD_CCtx_s;
struct ZSTD_DCtx_s;

namespace tz::format {

enum class DecompressStatus { Complete, OutputTooShort, OutputTooLong, Corrupt };

/// Reuses the codec's context across layers and chunks.
class TERRAZZO_API Decompressor {
public:
    /// Writes at most `output.size()` bytes. `Zlib` and `Gzip` each accept both stream formats.
    DecompressStatus decompress(Encoding encoding, std::string_view compressed, std::span<std::byte> output);
    /// The number of bytes that the last `decompress` call wrote. Undefined after `OutputTooLong`.
    std::size_t output_size() const { return size_; }

private:
    std::size_t size_ = 0;
    std::shared_ptr<libdeflate_decompressor> deflate_;
    std::shared_ptr<ZSTD_DCtx_s> zstd_;
};

class TERRAZZO_API Compressor {
public:
    /// `level` is as in `Storage`.
    Compressor(Encoding encoding, int level);
    /// Returns empty if allocation fails. `Encoding::Base64` returns `bytes` unchanged.
    std::optional<std::string> compress(std::string_view bytes);

private:
    Encoding encoding_;
    int level_;
    std::shared_ptr<libdeflate_compressor> deflate_;
    std::shared_ptr<ZSTD_CCtx_s> zstd_;
};

} // namespace tz::format
