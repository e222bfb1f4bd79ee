#include "format/interface/image_header.hpp"
#include "image/codec/decoders.hpp"

#include <format>

namespace tz::image {
namespace {

class NetpbmDecoder {
public:
    explicit NetpbmDecoder(std::string_view bytes) : variant_(bytes[1]), data_(bytes.substr(2)) {}

    Result<> decode(Image& image) {
        if (max_value_ < 1 || max_value_ > 65535)
            return make_corruption_error(
                "Netpbm", std::format("the maximum value is {}, expected 1 to 65535", max_value_));
        // One whitespace character precedes the samples.
        if (is_binary_ && data_.size() <= stride_ * static_cast<std::uint64_t>(size_.height))
            return make_corruption_error("Netpbm", truncation_message);
        for (int y = 0; y < size_.height && is_valid_; ++y)
            for (int x = 0; x < size_.width; ++x)
                image[{x, y}] = read_pixel(static_cast<std::size_t>(y), static_cast<std::size_t>(x));
        if (!is_valid_)
            return make_corruption_error("Netpbm",
                                         data_.empty() ? truncation_message : "a sample is not a number");
        return Success{};
    }

private:
    /// A plain file's samples must be read in order.
    std::uint8_t read_sample(std::size_t row, std::size_t index) {
        std::int64_t sample = 0;
        if (const std::size_t offset = 1 + stride_ * row; !is_binary_)
            sample = format::consume_netpbm_number(data_, is_bitmap_ ? 1 : 10);
        else if (is_bitmap_)
            sample = read_packed_bits(data_.substr(offset), index, 1);
        else
            sample = format::BinaryView{data_}.read_big_endian(offset + index * sample_size_, sample_size_);
        is_valid_ = is_valid_ && sample >= 0;
        return scale_sample(is_bitmap_ ? std::int64_t{sample == 0} : sample, max_value_);
    }

    Color read_pixel(std::size_t row, std::size_t column) {
        if (is_rgb_)
            return {read_sample(row, 3 * column), read_sample(row, 3 * column + 1),
                    read_sample(row, 3 * column + 2)};
        const std::uint8_t gray = read_sample(row, column);
        return {gray, gray, gray};
    }

    char variant_; ///< The digit of the signature.
    std::string_view data_;
    bool is_binary_ = variant_ >= '4';
    bool is_bitmap_ = variant_ == '1' || variant_ == '4';
    bool is_rgb_ = variant_ == '3' || variant_ == '6';
    Size size_{format::consume_netpbm_number(data_), format::consume_netpbm_number(data_)};
    int max_value_ = is_bitmap_ ? 1 : format::consume_netpbm_number(data_);
    std::size_t sample_size_ = max_value_ > 255 ? 2 : 1;
    std::size_t sample_count_ = static_cast<std::size_t>(size_.width) * (is_rgb_ ? 3 : 1); ///< In one row.
    std::size_t stride_ = is_bitmap_ ? (sample_count_ + 7) / 8 : sample_count_ * sample_size_;
    bool is_valid_ = true;
};

} // namespace

Result<> decode_netpbm(std::string_view bytes, const Limits&, Image& image) {
    return NetpbmDecoder(bytes).decode(image);
}

} // namespace tz::image
