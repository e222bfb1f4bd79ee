#pragma once

/// Builds image files byte by byte, from the specifications of their formats.

#include <algorithm>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <vector>

namespace tz::test {

/// Returns each of `values` as a little-endian integer of `size` bytes.
inline std::string pack(int size, std::initializer_list<std::int64_t> values) {
    std::string bytes;
    for (const std::int64_t value : values)
        for (int i = 0; i < size; ++i)
            bytes += static_cast<char>(value >> (8 * i));
    return bytes;
}

struct BmpHeader {
    int width = 0;
    int height = 0;
    int bit_count = 0;
    int compression = 0;
    int size = 40;
};

/// `tables` holds the masks or the palette.
inline std::string make_bmp(const BmpHeader& header, std::string tables, const std::string& pixels) {
    const std::int64_t color_count = header.bit_count <= 8 ? std::ssize(tables) / 4 : 0;
    tables.resize(std::max<std::size_t>(tables.size(), header.size - 40));
    return "BM" + pack(4, {0, 0, 54 + std::ssize(tables), header.size, header.width, header.height}) +
           pack(2, {1, header.bit_count}) + pack(4, {header.compression, 0, 0, 0, color_count, 0}) + tables +
           pixels;
}

/// One uncompressed row of 8-bit RGBA with unassociated alpha. The directory follows the pixels.
inline std::string make_tiff(const std::string& rgba) {
    const std::int64_t size = std::ssize(rgba);
    std::string file = "II" + pack(2, {42}) + pack(4, {8 + size}) + rgba + pack(2, {8});
    for (const auto& [tag, value] : std::initializer_list<std::pair<int, std::int64_t>>{
             {256, size / 4}, {257, 1}, {258, 8}, {262, 2}, {273, 8}, {277, 4}, {279, size}, {338, 2}})
        file += pack(2, {tag, 3}) + pack(4, {1, value});
    return file + pack(4, {0});
}

/// A zlib stream with one stored block.
inline std::string make_zlib_stream(const std::string& bytes) {
    std::int64_t low = 1;
    std::int64_t high = 0;
    for (const char byte : bytes) {
        low = (low + static_cast<unsigned char>(byte)) % 65521;
        high = (high + low) % 65521;
    }
    return "\x78\x01\x01" + pack(2, {std::ssize(bytes), ~std::ssize(bytes)}) + bytes +
           pack(1, {high >> 8, high, low >> 8, low});
}

namespace aseprite {

inline std::string make_chunk(int type, const std::string& data) {
    return pack(4, {6 + std::ssize(data)}) + pack(2, {type}) + data;
}

struct Layer {
    int flags = 1;
    int type = 0;
    int depth = 0;
    int blend = 0;
    int opacity = 255;
};

inline std::string make_layer(const Layer& layer = {}) {
    return make_chunk(
        0x2004, pack(2, {layer.flags, layer.type, layer.depth, 0, 0, layer.blend, layer.opacity, 0, 1}) +
                    "L" + pack(4, {0}));
}

struct Cel {
    int layer = 0;
    int x = 0;
    int width = 1;
    int opacity = 255;
    int z_index = 0;
};

inline std::string make_cel_header(const Cel& cel, int type) {
    return pack(2, {cel.layer, cel.x, 0}) + pack(1, {cel.opacity}) + pack(2, {type, cel.z_index}) +
           std::string(5, '\0') + pack(2, {cel.width, 1});
}

/// One row of pixels.
inline std::string make_cel(const Cel& cel, const std::string& pixels) {
    return make_chunk(0x2005, make_cel_header(cel, 2) + make_zlib_stream(pixels));
}

/// Bit 29 of a cell flips it horizontally.
inline std::string make_tilemap_cel(const Cel& cel, std::initializer_list<std::int64_t> cells) {
    return make_chunk(0x2005, make_cel_header(cel, 3) + pack(2, {32}) +
                                  pack(4, {0x1FFFFFFF, 1 << 29, 1 << 30, 1LL << 31}) + std::string(10, '\0') +
                                  make_zlib_stream(pack(4, cells)));
}

/// The tiles are two pixels wide and one high.
inline std::string make_tileset(int tile_count, const std::string& pixels) {
    const std::string stream = make_zlib_stream(pixels);
    return make_chunk(0x2023, pack(4, {0, 6, tile_count}) + pack(2, {2, 1, 1}) + std::string(16, '\0') +
                                  pack(4, {std::ssize(stream)}) + stream);
}

/// Red, green and blue.
inline std::string make_palette() {
    return make_chunk(0x2019, pack(4, {3, 0, 2, 0, 0}) + pack(1, {0, 0, 255, 0, 0, 255, 0, 0, 0, 255, 0, 255,
                                                                  0, 0, 0, 0, 255, 255}));
}

struct Header {
    int width = 1;
    int depth = 32;
    int flags = 1;
};

/// One frame, one pixel high. Index 0 is transparent.
inline std::string make_file(const Header& header, const std::vector<std::string>& chunks) {
    std::string file =
        pack(4, {0}) + pack(2, {0xA5E0, 1, header.width, 1, header.depth}) + pack(4, {header.flags});
    file.resize(128);
    std::string body;
    for (const std::string& chunk : chunks)
        body += chunk;
    return file + pack(4, {16 + std::ssize(body)}) + pack(2, {0xF1FA, std::ssize(chunks), 100, 0, 0, 0}) +
           body;
}

} // namespace aseprite
} // namespace tz::test
