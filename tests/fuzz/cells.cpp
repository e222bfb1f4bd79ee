/// The target for the tile decoders.

#include "fuzz/round_trip.hpp"

#include <libdeflate.h>
#include <zstd.h>

#include <charconv>

namespace tz::fuzz {
namespace {

enum class Form : std::uint8_t { Csv, Array, Elements, Base64Text, Bytes, Gzip, Zlib, Zstd, Count };

using Gids = std::vector<std::uint32_t>;

std::string encode_base64(std::string_view bytes) {
    std::string text;
    for (std::size_t bit = 0; bit < 8 * bytes.size(); bit += 6) {
        const auto byte = [&](std::size_t at) { return at < bytes.size() ? bytes[at] & 0xFF : 0; };
        const int pair = byte(bit / 8) << 8 | byte(bit / 8 + 1);
        text +=
            "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"[pair >> (10 - bit % 8) & 63];
    }
    return text;
}

std::string make_map_text(Form form, Size size, std::string_view data) {
    const std::string width = std::to_string(size.width);
    const std::string height = std::to_string(size.height);
    if (form == Form::Array)
        return R"({"type":"map","width":)" + width + R"(,"height":)" + height +
               R"(,"tilesets":[{"firstgid":1}],"layers":[{"type":"tilelayer","data":[)" + std::string(data) +
               "]}]}";
    constexpr std::array attributes{"encoding='csv'",
                                    "",
                                    "",
                                    "encoding='base64'",
                                    "encoding='base64'",
                                    "encoding='base64' compression='gzip'",
                                    "encoding='base64' compression='zlib'",
                                    "encoding='base64' compression='zstd'"};
    return "<map width='" + width + "' height='" + height + "'><tileset firstgid='1'/><layer><data " +
           attributes[static_cast<std::size_t>(form)] + '>' +
           (form >= Form::Bytes ? encode_base64(data) : std::string(data)) + "</data></layer></map>";
}

/// Decodes the canonical forms with scalar code, independently of the library. Returns empty for any other
/// form.
std::optional<Gids> decode_reference(Form form, std::string_view data) {
    Gids gids;
    if (form == Form::Bytes && data.size() % 4 == 0) {
        gids.resize(data.size() / 4);
        for (std::size_t i = 0; i < data.size(); ++i)
            gids[i / 4] |= static_cast<std::uint32_t>(data[i] & 0xFF) << i % 4 * 8;
        return gids;
    }
    const char* end = data.data() + data.size();
    for (const char* at = data.data(); form <= Form::Array; ++at) {
        at = std::find_if(at, end, [](char c) { return c != ' ' && c != '\n'; });
        const auto [next, error] = std::from_chars(at, end, gids.emplace_back());
        if (error != std::errc() || (next != end && *next != ','))
            break;
        if (at = next; at == end)
            return gids;
    }
    return {};
}

void require_cells(const Map& map, const Gids& gids) {
    const int width = map.layout.size.width;
    for (int i = 0; i < std::ssize(gids); ++i) {
        const Cell cell = map.layers[0].tiles()->at({i % width, i / width});
        const std::uint32_t read =
            cell.empty() ? 0 : (map.tile(cell).id + 1) | static_cast<std::uint32_t>(cell.flips()) << 28;
        require(read == ((gids[i] & Cell::max_index) == 0 ? 0 : gids[i]), "each cell has its gid",
                std::to_string(i));
    }
}

std::string compress_gids(Form form, std::string_view bytes) {
    std::string out(2 * bytes.size() + 100, '\0');
    const std::shared_ptr<libdeflate_compressor> deflater(libdeflate_alloc_compressor(6),
                                                          libdeflate_free_compressor);
    const auto deflate = form == Form::Gzip ? libdeflate_gzip_compress : libdeflate_zlib_compress;
    out.resize(form == Form::Zstd
                   ? ZSTD_compress(out.data(), out.size(), bytes.data(), bytes.size(), 3)
                   : deflate(deflater.get(), bytes.data(), bytes.size(), out.data(), out.size()));
    return out;
}

} // namespace

bool decode_cells(std::string_view content) {
    if (content.size() < 3)
        return false;
    const auto form = static_cast<Form>((content[0] & 0xFF) % static_cast<int>(Form::Count));
    const std::string_view data = content.substr(3);
    const std::optional<Gids> expected = decode_reference(form, data);
    Size size{content[1] & 0x3F, content[2] & 0x3F};
    // A height of 0 selects the size that matches the data, which a mutation would otherwise rarely keep.
    if (expected && size.height == 0)
        size = {static_cast<int>(expected->size()), 1};
    const Input input("input", make_map_text(form, size, data));
    const Result<Map> map = input.loader.load_map(input.path);
    if (expected && !expected->empty() && expected->size() <= 4096) {
        require(check_result(map) == (std::ssize(*expected) == size.area()),
                "data loads if it fills its layer");
        if (map)
            require_cells(*map, *expected);
    }
    if (check_result(map))
        require_round_trip(input, *map, content.size() % 2 == 0 ? Syntax::Xml : Syntax::Json);
    return check_result(map);
}

std::vector<std::string> cell_seeds() {
    std::vector<std::string> seeds;
    for (const Size size : {Size{2, 2}, Size{35, 3}, Size{2, 34}}) {
        std::string numbers;
        std::string elements;
        std::string bytes;
        for (std::uint32_t i = 0; i < size.area(); ++i) {
            const std::uint32_t gid = i % 41 == 3 ? i << 28 | i : i * i % (i % 16 < 12 ? 9 : 20'000);
            numbers += (i == 0 ? "" : i % size.width == 0 ? ",\n" : ",") + std::to_string(gid);
            elements += "<tile gid='" + std::to_string(gid) + "'/>";
            for (const int shift : {0, 8, 16, 24})
                bytes += static_cast<char>(gid >> shift);
        }
        const auto add = [&](Form form, int height, const std::string& data) {
            seeds.push_back(std::string{static_cast<char>(form), static_cast<char>(size.width),
                                        static_cast<char>(height)} +
                            data);
        };
        for (const int height : {size.height, 0}) {
            add(Form::Csv, height, numbers);
            add(Form::Array, height, numbers);
            add(Form::Bytes, height, bytes);
        }
        add(Form::Elements, size.height, elements);
        add(Form::Base64Text, size.height, encode_base64(bytes).insert(8, "\n  "));
        for (const Form form : {Form::Gzip, Form::Zlib, Form::Zstd})
            add(form, size.height, compress_gids(form, bytes));
    }
    return seeds;
}

} // namespace tz::fuzz
