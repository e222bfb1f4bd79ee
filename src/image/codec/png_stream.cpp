#include "image/codec/png_stream.hpp"

#include "base/exceptions.hpp"

#include <atomic>
#include <condition_variable>
#include <map>
#include <memory>
#include <mutex>
#include <string>

#include <isa-l/igzip_lib.h>
#include <libdeflate.h>

namespace tz::image {
namespace {

/// Smaller images use libdeflate, which is slower than ISA-L but compresses better.
constexpr std::int64_t max_small_image_pixels = 200'000;

std::size_t get_stride(const IntRect& strip) {
    return 4 * static_cast<std::size_t>(strip.width) + 1;
}

std::string to_big_endian(std::uint32_t value) {
    return {static_cast<char>(value >> 24), static_cast<char>(value >> 16), static_cast<char>(value >> 8),
            static_cast<char>(value)};
}

std::string make_png_chunk(std::string_view type, std::string_view data) {
    std::string chunk = to_big_endian(static_cast<std::uint32_t>(data.size()));
    chunk.reserve(data.size() + 12);
    chunk.append(type).append(data);
    chunk += to_big_endian(libdeflate_crc32(0, chunk.data() + 4, chunk.size() - 4));
    return chunk;
}

/// The Adler-32 of some bytes, which can be extended by that of the bytes that follow.
struct Checksum {
    std::uint32_t value = 1;
    std::size_t length = 0;

    void append(const Checksum& next) {
        constexpr std::uint64_t modulus = 65521;
        const std::uint64_t byte_sum = (value & 0xFFFF) + modulus - 1;
        const std::uint64_t low = (byte_sum + (next.value & 0xFFFF)) % modulus;
        const std::uint64_t high =
            ((value >> 16) + (next.value >> 16) + next.length % modulus * byte_sum) % modulus;
        value = static_cast<std::uint32_t>(high << 16 | low);
        length += next.length;
    }
};

struct CompressedStrip {
    std::string chunk;
    Checksum checksum;
};

/// Each strip is deflated on its own and ends on a byte boundary, so the outputs concatenate into one stream.
class StripCompressor {
public:
    StripCompressor(const IntRect& largest, StripFiller filler)
        : filler_(std::move(filler)), stride_(get_stride(largest)),
          raw_(stride_ * static_cast<std::size_t>(largest.height)),
          capacity_(raw_.size() + raw_.size() / 8 + 1024),
          buffer_(std::make_unique_for_overwrite<std::uint8_t[]>(capacity_ + ISAL_DEF_LVL1_DEFAULT)) {}

    CompressedStrip compress(const IntRect& strip) {
        filler_(strip, {raw_.data(), stride_});
        const std::size_t length = stride_ * static_cast<std::size_t>(strip.height);
        isal_deflate_stateless_init(stream_.get());
        stream_->level = 1;
        stream_->level_buf = buffer_.get();
        stream_->level_buf_size = ISAL_DEF_LVL1_DEFAULT;
        stream_->flush = FULL_FLUSH;
        stream_->next_in = raw_.data();
        stream_->avail_in = static_cast<std::uint32_t>(length);
        std::uint8_t* const out = buffer_.get() + ISAL_DEF_LVL1_DEFAULT;
        stream_->next_out = out;
        stream_->avail_out = static_cast<std::uint32_t>(capacity_);
        [[maybe_unused]] const int status = isal_deflate_stateless(stream_.get());
        assert(status == COMP_OK);
        return {make_png_chunk("IDAT", {reinterpret_cast<const char*>(out), stream_->total_out}),
                {libdeflate_adler32(1, raw_.data(), length), length}};
    }

private:
    StripFiller filler_;
    std::size_t stride_;
    std::vector<std::uint8_t> raw_;
    std::size_t capacity_;
    std::unique_ptr<std::uint8_t[]> buffer_; ///< The compressor's workspace, then its output.
    std::unique_ptr<isal_zstream> stream_ = std::make_unique<isal_zstream>();
};

/// Writes strips in order, and blocks a thread that is `max_lead_` strips ahead of the output.
class StripQueue {
public:
    StripQueue(const std::function<bool(std::string_view)>& write, std::size_t thread_count)
        : write_(write), max_lead_(8 * thread_count) {}

    bool failed() const { return failed_; }
    Checksum checksum() const { return checksum_; }

    /// Releases the threads that wait for a strip that will never be pushed.
    void abort() {
        const std::lock_guard lock(mutex_);
        failed_ = true;
        progress_.notify_all();
    }

    void push(std::size_t index, CompressedStrip strip) {
        std::unique_lock lock(mutex_);
        pending_.emplace(index, std::move(strip));
        for (; !pending_.empty() && pending_.begin()->first == written_; ++written_) {
            const CompressedStrip next = std::move(pending_.extract(pending_.begin()).mapped());
            checksum_.append(next.checksum);
            failed_ = failed_ || !write_(next.chunk);
        }
        progress_.notify_all();
        progress_.wait(lock, [&] { return failed_ || index < written_ + max_lead_; });
    }

private:
    const std::function<bool(std::string_view)>& write_;
    const std::size_t max_lead_;
    std::mutex mutex_;
    std::condition_variable progress_;
    std::map<std::size_t, CompressedStrip> pending_;
    std::size_t written_ = 0;
    Checksum checksum_;
    std::atomic<bool> failed_ = false;
};

void compress_in_strips(const Strips& strips, const Executor& executor,
                        const std::function<StripFiller()>& make_filler,
                        const std::function<bool(std::string_view)>& write) {
    const std::string zlib_header = "\x78\x01";
    const std::string empty_last_block("\x03\0", 2);
    write(make_png_chunk("IDAT", zlib_header));
    StripQueue queue(write, executor.get_concurrency());
    executor.run_parallel(strips.count(), [&] {
        return [&, compressor = StripCompressor(strips[0], make_filler())](std::size_t index) mutable {
            const std::exception_ptr exception = capture_exception([&] {
                queue.push(index, queue.failed() ? CompressedStrip{} : compressor.compress(strips[index]));
            });
            if (exception)
                queue.abort();
            rethrow_if_set(exception);
        };
    });
    write(make_png_chunk("IDAT", empty_last_block + to_big_endian(queue.checksum().value)));
}

std::string compress_as_one_block(const IntRect& area, const StripFiller& filler) {
    std::vector<std::uint8_t> raw(get_stride(area) * static_cast<std::size_t>(area.height));
    filler(area, {raw.data(), get_stride(area)});
    const std::unique_ptr<libdeflate_compressor, void (*)(libdeflate_compressor*)> compressor(
        libdeflate_alloc_compressor(5), libdeflate_free_compressor);
    const std::size_t capacity = libdeflate_zlib_compress_bound(compressor.get(), raw.size());
    const auto compressed = std::make_unique_for_overwrite<char[]>(capacity);
    return make_png_chunk(
        "IDAT", {compressed.get(), libdeflate_zlib_compress(compressor.get(), raw.data(), raw.size(),
                                                            compressed.get(), capacity)});
}

} // namespace

Strips::Strips(Size size)
    : size_(size),
      height_(size.area() <= max_small_image_pixels ? size.height
                                                    : std::clamp((1 << 17) / size.width / 16 * 16, 16, 256)) {
}

void stream_png(Size size, const Executor& executor, const std::function<StripFiller()>& make_filler,
                const std::function<bool(std::string_view)>& write) {
    using namespace std::string_literals;
    const std::string rgba8 = "\x08\x06\0\0\0"s;
    if (!write("\x89PNG\r\n\x1A\n" +
               make_png_chunk("IHDR", to_big_endian(size.width) + to_big_endian(size.height) + rgba8)))
        return;
    const Strips strips(size);
    if (size.area() <= max_small_image_pixels)
        write(compress_as_one_block(strips[0], make_filler()));
    else
        compress_in_strips(strips, executor, make_filler, write);
    write(make_png_chunk("IEND", {}));
}

} // namespace tz::image
