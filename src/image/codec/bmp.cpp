#include "format/interface/image_header.hpp"
#include "image/codec/decoders.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <format>

namespace tz::image {
namespace {

enum class BmpCompression : std::uint32_t { None = 0, Rle8 = 1, Rle4 = 2, BitFields = 3, AlphaBitFields = 6 };

class BmpDecoder {
public:
    BmpDecoder(std::string_view bytes, Image& image) : file_{bytes}, image_(image) {}

    Result<> decode() {
        const bool has_bit_fields =
            compression_ == BmpCompression::BitFields || compression_ == BmpCompression::AlphaBitFields;
        const bool is_run_length = (compression_ == BmpCompression::Rle8 && bit_count_ == 8) ||
                                   (compression_ == BmpCompression::Rle4 && bit_count_ == 4);
        const bool is_valid_depth = (std::has_single_bit(bit_count_) && bit_count_ <= 32) || bit_count_ == 24;
        if (!is_run_length && (!is_valid_depth || (compression_ != BmpCompression::None && !has_bit_fields)))
            return make_error(ErrorCode::Unsupported,
                              std::format("BMP compression {} with {} bits per pixel is not supported",
                                          std::to_underlying(compression_), bit_count_));
        const std::size_t palette_end = bit_count_ <= 8 ? read_palette() : read_masks(has_bit_fields);
        // Some encoders leave the offset of the pixels zero.
        const std::size_t offset = read_field(10, 4) == 0 ? palette_end : read_field(10, 4);
        const std::string_view data = file_.get_suffix(offset).bytes;
        if (!(is_run_length ? decode_runs(data) : decode_rows(data)))
            return make_corruption_error("BMP", truncation_message);
        return Success{};
    }

private:
    static constexpr std::size_t file_header_size = 14;

    std::size_t read_field(std::size_t offset, std::size_t size) const {
        return static_cast<std::size_t>(file_.read_little_endian(offset, size));
    }

    /// Returns the offset that follows the palette.
    std::size_t read_palette() {
        const std::size_t declared_count = is_core_header_ ? 0 : read_field(46, 4);
        const std::size_t count =
            std::min(declared_count == 0 ? palette_.size() : declared_count, std::size_t{1} << bit_count_);
        std::size_t offset = file_header_size + header_size_;
        palette_.fill({0, 0, 0});
        for (Color& color : std::span(palette_).first(count)) {
            const auto read_channel = [&](std::size_t index) {
                return static_cast<std::uint8_t>(read_field(offset + index, 1));
            };
            color = {read_channel(2), read_channel(1), read_channel(0)};
            offset += is_core_header_ ? 3 : 4;
        }
        return offset;
    }

    /// Returns the offset that follows the header and the masks.
    std::size_t read_masks(bool has_bit_fields) {
        constexpr std::size_t offset = 54;
        const bool has_alpha_mask = header_size_ >= 56 || compression_ == BmpCompression::AlphaBitFields;
        masks_ = bit_count_ == 16 ? Masks{0x7C00, 0x3E0, 0x1F} : Masks{0xFF0000, 0xFF00, 0xFF};
        for (std::size_t channel = 0; channel < 3 && has_bit_fields; ++channel)
            masks_[channel] = read_field(offset + 4 * channel, 4);
        // The fourth byte of a pixel is alpha only if a mask declares it.
        if (const std::size_t alpha = read_field(offset + 12, 4);
            has_alpha_mask && (has_bit_fields || alpha == 0xFF000000) && bit_count_ != 24)
            masks_[3] = alpha;
        return std::max(file_header_size + header_size_,
                        has_bit_fields ? offset + (has_alpha_mask ? 16 : 12) : 0);
    }

    /// `row` is in file order. Ignores a pixel outside the image.
    void set_pixel(std::size_t column, std::size_t row, Color color) {
        if (std::cmp_less(column, image_.size().width) && std::cmp_less(row, image_.size().height)) {
            const int y = static_cast<int>(row);
            image_[{static_cast<int>(column), is_top_down_ ? y : image_.size().height - 1 - y}] = color;
        }
    }

    Color read_pixel(std::string_view row, std::size_t column) const {
        if (bit_count_ <= 8)
            return palette_[read_packed_bits(row, column, bit_count_)];
        const std::int64_t bits =
            format::BinaryView{row}.read_little_endian(column * (bit_count_ / 8), bit_count_ / 8);
        const auto extract_channel = [&](std::size_t mask, std::uint8_t default_value) {
            if (mask == 0)
                return default_value;
            const int shift = std::countr_zero(mask);
            const auto max_value = static_cast<std::int64_t>(mask >> shift);
            const std::int64_t sample = bits >> shift & max_value;
            return max_value == 255 ? static_cast<std::uint8_t>(sample) : scale_sample(sample, max_value);
        };
        return {extract_channel(masks_[0], 0), extract_channel(masks_[1], 0), extract_channel(masks_[2], 0),
                extract_channel(masks_[3], 255)};
    }

    bool decode_rows(std::string_view data) {
        const auto width = static_cast<std::size_t>(image_.size().width);
        const auto height = static_cast<std::size_t>(image_.size().height);
        const std::uint64_t row_size = (std::uint64_t{width} * bit_count_ + 7) / 8;
        const std::uint64_t stride = (row_size + 3) / 4 * 4;
        if (data.size() < stride * (height - 1) + row_size)
            return false;
        for (std::size_t row = 0; row < height; ++row)
            for (std::size_t column = 0; column < width; ++column)
                set_pixel(column, row, read_pixel(data.substr(row * stride), column));
        return true;
    }

    bool decode_runs(std::string_view data) {
        constexpr std::size_t end_of_line = 0, end_of_bitmap = 1, delta = 2;
        const auto consume_byte = [&]() -> std::size_t {
            return static_cast<unsigned char>(std::exchange(data, data.substr(1)).front());
        };
        // As in Tiled, a pixel that no run covers has index 0.
        std::ranges::fill(image_.pixels(), palette_[0]);
        std::size_t column = 0;
        std::size_t row = 0;
        while (data.size() >= 2) {
            const std::size_t run_length = consume_byte();
            for (std::size_t i = 0; i < run_length; ++i)
                set_pixel(column++, row, read_pixel(data, i % (8 / bit_count_)));
            const std::size_t escape = consume_byte();
            if (run_length > 0)
                continue;
            if (escape == end_of_bitmap)
                return true;
            const std::size_t operand_size = escape == delta ? 2 : (escape * bit_count_ + 15) / 16 * 2;
            if (data.size() < operand_size)
                return false;
            if (escape == end_of_line) {
                column = 0;
                ++row;
            } else if (escape == delta) {
                column += consume_byte();
                row += consume_byte();
            } else {
                for (std::size_t i = 0; i < escape; ++i)
                    set_pixel(column++, row, read_pixel(data, i));
                data.remove_prefix(operand_size);
            }
        }
        return std::cmp_greater_equal(row + (std::cmp_less(column, image_.size().width) ? 0 : 1),
                                      image_.size().height);
    }

    /// Red, green, blue and alpha.
    using Masks = std::array<std::size_t, 4>;

    format::BinaryView file_;
    Image& image_;
    std::size_t header_size_ = read_field(file_header_size, 4);
    bool is_core_header_ = header_size_ == 12; ///< OS/2 1.x.
    std::size_t bit_count_ = read_field(is_core_header_ ? 24 : 28, 2);
    BmpCompression compression_{static_cast<std::uint32_t>(is_core_header_ ? 0 : read_field(30, 4))};
    bool is_top_down_ = !is_core_header_ && static_cast<std::int32_t>(read_field(22, 4)) < 0;
    std::array<Color, 256> palette_{};
    Masks masks_{};
};

} // namespace

Result<> decode_bmp(std::string_view bytes, const Limits&, Image& image) {
    return BmpDecoder(bytes, image).decode();
}

} // namespace tz::image
