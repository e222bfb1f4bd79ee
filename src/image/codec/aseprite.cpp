/// Flattens the visible layers of the first frame of an Aseprite file.

#include "base/memory_budget.hpp"
#include "format/interface/compression.hpp"
#include "format/interface/image_header.hpp"
#include "image/codec/aseprite_blend.hpp"
#include "image/codec/decode.hpp"
#include "image/codec/decoders.hpp"

#include <algorithm>
#include <array>
#include <format>
#include <map>

namespace tz::image {
namespace {

/// The file, a frame or a chunk, with the field types of the format's specification.
struct AsepriteRecord : format::BinaryView {
    std::uint8_t read_byte(std::size_t offset) const {
        return static_cast<std::uint8_t>(read_little_endian(offset, 1));
    }
    std::uint16_t read_word(std::size_t offset) const {
        return static_cast<std::uint16_t>(read_little_endian(offset, 2));
    }
    std::int16_t read_short(std::size_t offset) const { return static_cast<std::int16_t>(read_word(offset)); }
    std::uint32_t read_dword(std::size_t offset) const {
        return static_cast<std::uint32_t>(read_little_endian(offset, 4));
    }
    Size read_size(std::size_t offset) const { return {read_word(offset), read_word(offset + 2)}; }
    Color read_rgba(std::size_t offset) const {
        return {read_byte(offset), read_byte(offset + 1), read_byte(offset + 2), read_byte(offset + 3)};
    }
    /// Returns the offset that follows the string at `offset`.
    std::size_t skip_string(std::size_t offset) const { return offset + 2 + read_word(offset); }
};

struct AsepriteLayer {
    bool is_visible = true; ///< Its groups are visible too.
    bool is_background = false;
    bool is_isolated_group = false; ///< Its children are flattened before it is blended.
    int isolated_ancestor = -1;     ///< The index of the innermost isolated group that contains it.
    AsepriteBlendMode blend = AsepriteBlendMode::Normal;
    double opacity = 1;
    std::uint32_t tileset_id = 0;
    AsepriteRecord cel; ///< Empty if it has none in the first frame.

    int get_z_index() const { return cel.read_short(9); }
};

struct AsepriteTileset {
    std::uint32_t tile_count = 0;
    Size tile_size;
    std::string pixels;
};

class AsepriteDecoder {
public:
    AsepriteDecoder(std::string_view bytes, const Limits& limits) : file_{bytes}, limits_(limits) {}

    Result<> decode(Image& image) {
        if (!std::ranges::contains(std::array{8, 16, 32}, file_.read_word(12)))
            fail(std::format("the color depth is {}, expected 8, 16 or 32", file_.read_word(12)));
        read_first_frame();
        // A cel's z-index moves it by that many layers, and breaks ties.
        for (int index = 0; index < std::ssize(layers_); ++index)
            if (const AsepriteLayer& layer = layers_[index]; layer.is_visible)
                draw_order_[layer.isolated_ancestor].emplace(
                    std::pair(index + layer.get_z_index(), layer.get_z_index()), index);
        draw_group(-1, image);
        return error_ ? Result<>(*error_) : Success{};
    }

private:
    void fail(Diagnostic error) {
        if (!error_)
            error_ = std::move(error);
    }
    void fail(std::string_view cause) { fail(make_corruption_error("Aseprite", cause)); }

    /// Nothing is refunded, so the budget bounds the time as well.
    bool charge_memory(std::uint64_t byte_count) {
        if (!budget_.try_charge(byte_count))
            fail(make_memory_limit_error("the layers of the Aseprite image", byte_count, budget_.limit()));
        return !error_;
    }

    void read_first_frame() {
        constexpr std::size_t file_header_size = 128, frame_header_size = 16, chunk_header_size = 6;
        const AsepriteRecord frame{file_.get_suffix(file_header_size)};
        if (!frame.contains(0, std::max<std::size_t>(frame.read_dword(0), frame_header_size)))
            return fail(truncation_message);
        if (frame.read_word(4) != 0xF1FA)
            return fail("the first frame has no signature");
        std::uint32_t chunk_count = frame.read_dword(12) != 0 ? frame.read_dword(12) : frame.read_word(6);
        for (std::size_t offset = frame_header_size; chunk_count > 0 && !error_; --chunk_count) {
            const std::size_t size = frame.read_dword(offset);
            if (size < chunk_header_size || !frame.contains(offset, size))
                return fail(std::format("a chunk has the invalid size {}", size));
            read_chunk(frame.read_word(offset + 4),
                       {frame.bytes.substr(offset + chunk_header_size, size - chunk_header_size)});
            offset += size;
        }
    }

    void read_chunk(std::uint16_t type, AsepriteRecord chunk) {
        switch (type) {
        case 0x0004: return read_old_palette(chunk, 255);
        case 0x0011: return read_old_palette(chunk, 63);
        case 0x2004: return read_layer(chunk);
        case 0x2005:
            if (chunk.read_word(0) >= layers_.size() || layers_[chunk.read_word(0)].is_isolated_group)
                return fail(std::format("a cel has the invalid layer index {}", chunk.read_word(0)));
            layers_[chunk.read_word(0)].cel = chunk;
            return;
        case 0x2019: return read_palette(chunk);
        case 0x2023: tileset_chunks_[chunk.read_dword(0)] = chunk; return;
        default: return;
        }
    }

    void read_old_palette(AsepriteRecord chunk, int max_value) {
        std::size_t index = 0;
        for (std::size_t offset = 2; offset < chunk.bytes.size() && !has_new_palette_;) {
            index += chunk.read_byte(offset);
            int count = chunk.read_byte(offset + 1) == 0 ? 256 : chunk.read_byte(offset + 1);
            for (offset += 2; count > 0; --count, offset += 3) {
                const Color color = chunk.read_rgba(offset);
                palette_[index++ % palette_.size()] = {scale_sample(color.r, max_value),
                                                       scale_sample(color.g, max_value),
                                                       scale_sample(color.b, max_value)};
            }
        }
    }

    void read_palette(AsepriteRecord chunk) {
        has_new_palette_ = true;
        std::size_t offset = 20;
        for (std::size_t index = chunk.read_dword(4); index <= chunk.read_dword(8) && index < palette_.size();
             ++index) {
            palette_[index] = chunk.read_rgba(offset + 2);
            const bool has_name = (chunk.read_word(offset) & 1) != 0;
            offset = has_name ? chunk.skip_string(offset + 6) : offset + 6;
        }
    }

    void read_layer(AsepriteRecord chunk) {
        constexpr int visible_flag = 1, background_flag = 8, reference_flag = 64;
        constexpr std::uint32_t layer_opacity_flag = 1, group_blending_flag = 2;
        const std::size_t depth = chunk.read_word(4);
        if (depth > ancestors_.size() || std::cmp_greater(depth, limits_.nesting))
            return fail(std::format("a layer has the invalid depth {}", depth));
        if (!charge_memory(sizeof(AsepriteLayer)))
            return;
        ancestors_.resize(depth);

        const bool is_group = chunk.read_word(2) == 1;
        AsepriteLayer layer{
            .is_visible = (chunk.read_word(0) & (visible_flag | reference_flag)) == visible_flag,
            .is_background = (chunk.read_word(0) & background_flag) != 0,
            .is_isolated_group = is_group && (file_.read_dword(14) & group_blending_flag) != 0,
            .blend = AsepriteBlendMode{chunk.read_word(10)},
            .opacity = (file_.read_dword(14) & layer_opacity_flag) != 0 ? chunk.read_byte(12) / 255.0 : 1,
            .tileset_id = chunk.read_dword(chunk.skip_string(16))};
        if (layer.blend > AsepriteBlendMode::Divide)
            return fail(std::format("a layer has the unknown blend mode {}", chunk.read_word(10)));
        if (depth > 0) {
            const AsepriteLayer& parent = layers_[ancestors_.back()];
            layer.is_visible = layer.is_visible && parent.is_visible;
            layer.isolated_ancestor = parent.is_isolated_group ? ancestors_.back() : parent.isolated_ancestor;
        }
        ancestors_.push_back(static_cast<int>(layers_.size()));
        layers_.push_back(layer);
    }

    std::string decompress(format::BinaryView compressed, std::uint64_t size) {
        // Deflate expands by a factor of at most 1032.
        if (size / 1032 > compressed.bytes.size())
            fail("compressed pixels are shorter than their size requires");
        if (!charge_memory(size))
            return {};
        std::string data(size, '\0');
        if (decompressor_.decompress(Encoding::Zlib, compressed.bytes,
                                     std::as_writable_bytes(std::span(data))) !=
            format::DecompressStatus::Complete)
            fail("compressed pixels are invalid or have the wrong size");
        return data;
    }

    Color read_pixel(std::string_view pixels, std::int64_t index, const AsepriteLayer& layer) const {
        const Color bytes = AsepriteRecord{pixels}.read_rgba(static_cast<std::size_t>(index) * pixel_size_);
        if (pixel_size_ == 1)
            return bytes.r == file_.read_byte(28) && !layer.is_background ? transparent : palette_[bytes.r];
        return pixel_size_ == 2 ? Color{bytes.r, bytes.r, bytes.r, bytes.g} : bytes;
    }

    /// `get_pixel` takes a position relative to the cel.
    void composite(const AsepriteLayer& layer, Size size, Image& target, const auto& get_pixel) {
        const Point origin{layer.cel.read_short(2), layer.cel.read_short(4)};
        const double opacity = layer.opacity * (layer.is_isolated_group ? 1 : layer.cel.read_byte(6) / 255.0);
        const IntRect area = intersection(IntRect{origin.x, origin.y, size.width, size.height},
                                          IntRect{0, 0, target.size().width, target.size().height});
        for (int y = area.y; y < area.bottom() && !error_; ++y)
            for (int x = area.x; x < area.right(); ++x)
                target[{x, y}] = blend_aseprite_pixel(get_pixel(Point{x, y} - origin), target[{x, y}],
                                                      layer.blend, opacity);
    }

    void draw_group(int group_index, Image& target) {
        for (const auto& [order, index] : draw_order_[group_index]) {
            const AsepriteLayer& layer = layers_[index];
            if (layer.is_isolated_group && charge_memory(get_byte_count(target.size()))) {
                Image children(target.size());
                draw_group(index, children);
                composite(layer, target.size(), target, [&](Point p) { return children[p]; });
            } else if (!layer.cel.bytes.empty() && !error_) {
                draw_cel(layer, target);
            }
        }
    }

    void draw_cel(const AsepriteLayer& layer, Image& target) {
        constexpr int raw_type = 0, compressed_type = 2, tilemap_type = 3;
        const int type = layer.cel.read_word(7);
        if (type == tilemap_type)
            return draw_tilemap(layer, target);
        if (type != raw_type && type != compressed_type)
            return fail(std::format("a cel of the first frame has the invalid type {}", type));
        const Size size = layer.cel.read_size(16);
        const std::uint64_t byte_count = static_cast<std::uint64_t>(size.area()) * pixel_size_;
        const format::BinaryView data = layer.cel.get_suffix(20);
        const std::string pixels = type == raw_type ? std::string(data.bytes) : decompress(data, byte_count);
        if (pixels.size() < byte_count)
            return fail("a cel has fewer pixels than its size requires");
        composite(layer, size, target,
                  [&](Point p) { return read_pixel(pixels, std::int64_t{p.y} * size.width + p.x, layer); });
    }

    AsepriteTileset read_tileset(std::uint32_t id) {
        constexpr std::uint32_t external_flag = 1, embedded_flag = 2;
        const AsepriteRecord chunk = tileset_chunks_[id];
        AsepriteTileset tileset{chunk.read_dword(8), chunk.read_size(12)};
        if ((chunk.read_dword(4) & embedded_flag) == 0 || tileset.tile_size.empty() ||
            tileset.tile_count >= 1 << 28) {
            fail(std::format("the tileset {} is missing, external or of an invalid size", id));
            return {};
        }
        const std::size_t offset =
            chunk.skip_string(32) + ((chunk.read_dword(4) & external_flag) != 0 ? 8 : 0) + 4;
        tileset.pixels =
            decompress(chunk.get_suffix(offset), static_cast<std::uint64_t>(tileset.tile_size.area()) *
                                                     tileset.tile_count * pixel_size_);
        return tileset;
    }

    void draw_tilemap(const AsepriteLayer& layer, Image& target) {
        const AsepriteRecord cel = layer.cel;
        const Size grid_size = cel.read_size(16);
        const std::size_t cell_size = std::clamp(cel.read_word(20) / 8, 1, 4);
        const AsepriteTileset tileset = read_tileset(layer.tileset_id);
        const std::string cells =
            decompress(cel.get_suffix(48), static_cast<std::uint64_t>(grid_size.area()) * cell_size);
        if (!charge_memory(get_byte_count(target.size())))
            return;
        const Size tile_size = tileset.tile_size;
        const auto get_extent = [](std::int64_t count, int size) {
            return static_cast<int>(std::min<std::int64_t>(count * size, 1 << 20));
        };
        composite(
            layer,
            {get_extent(grid_size.width, tile_size.width), get_extent(grid_size.height, tile_size.height)},
            target, [&](Point p) {
                const std::size_t cell_index =
                    static_cast<std::size_t>(p.y / tile_size.height) * grid_size.width +
                    p.x / tile_size.width;
                const std::int64_t cell =
                    format::BinaryView{cells}.read_little_endian(cell_index * cell_size, cell_size);
                const std::int64_t tile_id = cell & cel.read_dword(22);
                Point pixel{p.x % tile_size.width, p.y % tile_size.height};
                if ((cell & cel.read_dword(26)) != 0)
                    pixel.x = tile_size.width - 1 - pixel.x;
                if ((cell & cel.read_dword(30)) != 0)
                    pixel.y = tile_size.height - 1 - pixel.y;
                if ((cell & cel.read_dword(34)) != 0)
                    std::swap(pixel.x, pixel.y);
                if (tile_id >= tileset.tile_count || pixel.x >= tile_size.width ||
                    pixel.y >= tile_size.height)
                    return transparent;
                return read_pixel(tileset.pixels,
                                  (tile_id * tile_size.height + pixel.y) * tile_size.width + pixel.x, layer);
            });
    }

    AsepriteRecord file_;
    const Limits& limits_;
    std::size_t pixel_size_ = file_.read_word(12) / 8U;
    MemoryBudget budget_{limits_.memory_bytes};
    format::Decompressor decompressor_;
    std::optional<Diagnostic> error_;

    std::array<Color, 256> palette_{};
    bool has_new_palette_ = false;
    std::vector<AsepriteLayer> layers_;
    std::vector<int> ancestors_; ///< The last layer that was read at each depth.
    std::map<std::uint32_t, AsepriteRecord> tileset_chunks_;
    /// The indices of the visible layers, from the bottom, by `isolated_ancestor`.
    std::map<int, std::map<std::pair<int, int>, int>> draw_order_;
};

} // namespace

Result<> decode_aseprite(std::string_view bytes, const Limits& limits, Image& image) {
    return AsepriteDecoder(bytes, limits).decode(image);
}

} // namespace tz::image
