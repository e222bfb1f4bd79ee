#include "marshal.hpp"

#include "format/interface/base64.hpp"
#include "format/interface/compression.hpp"
#include "format/interface/keywords.hpp"

#include <terrazzo/format/pipeline.hpp>
#include <terrazzo/image/codec.hpp>
#include <terrazzo/image/picture.hpp>

#include <cstring>
#include <format>

namespace tz::script {
namespace {

/// Each pixel is 0xAARRGGBB, in the machine's byte order.
struct PackedImage {
    Size size;
    Bytes pixels;
};

} // namespace

TZ_FIELDS(WorldMap, TZ_FIELD(path), TZ_FIELD(area), TZ_FIELD(from_pattern));
TZ_FIELDS(WorldPattern, TZ_FIELD(expression), TZ_FIELD(multiplier), TZ_FIELD(offset), TZ_FIELD(map_size));
TZ_FIELDS(World, TZ_FIELD(path), TZ_FIELD(maps), TZ_FIELD(patterns), TZ_FIELD(properties),
          TZ_FIELD(only_show_adjacent_maps), TZ_FIELD(grid_size), TZ_FIELD(source_details));
TZ_FIELDS(PackedImage, TZ_FIELD(size), TZ_FIELD(pixels));

namespace {

std::optional<PackedImage> pack_image(const Result<Image>& image) {
    if (!image)
        return std::nullopt;
    std::vector<std::uint32_t> words;
    words.reserve(image->pixels().size());
    for (const auto [r, g, b, a] : image->pixels())
        words.push_back(std::uint32_t{a} << 24 | r << 16 | g << 8 | b);
    return PackedImage{image->size(), {{reinterpret_cast<const char*>(words.data()), words.size() * 4}}};
}

Image unpack_image(const PackedImage& from) {
    if (from.size.empty() || std::cmp_not_equal(from.size.area(), from.pixels.data.size() / 4))
        return {};
    Image image(from.size);
    const char* next = from.pixels.data.data();
    for (Color& pixel : image.pixels()) {
        std::uint32_t word = 0;
        std::memcpy(&word, std::exchange(next, next + 4), 4);
        const auto byte = [&](int shift) { return static_cast<std::uint8_t>(word >> shift); };
        pixel = {byte(16), byte(8), byte(0), byte(24)};
    }
    return image;
}

std::optional<PackedImage> decode_packed(Host& host, const Bytes& file) {
    return pack_image(decode_image(file.data, host.options.load.limits));
}
std::optional<PackedImage> load_packed(Host& host, const std::string& path) {
    Result<std::string> file = host.loader.files().read(host.resolve(path), FileSystem::whole_file);
    return file ? decode_packed(host, {std::move(*file)}) : std::nullopt;
}
/// `extension` is a path, or an extension with its dot.
Bytes encode_packed(Host& host, const PackedImage& image, const std::string& extension) {
    return {
        host.unwrap(encode_image(unpack_image(image), image_format_for(native_path("image" + extension))))};
}
bool save_packed(Host& host, const PackedImage& image, const std::string& path,
                 const std::string& extension) {
    if (image.size.empty())
        return false;
    host.forget(host.resolve(path));
    return static_cast<bool>(save_text(encode_packed(host, image, extension).data, native_path(path)));
}

/// `Picture` rounds its size down, so the scale is biased upward.
Vec2 compute_scale(Size from, Size to) {
    constexpr double epsilon = 1e-6;
    return {(to.width + epsilon) / std::max(1, from.width), (to.height + epsilon) / std::max(1, from.height)};
}

std::optional<PackedImage> render_packed(Host& host, const Map& map, std::optional<Size> size) {
    Picture picture(map);
    picture.options.background = true;
    if (size && !size->empty()) {
        const Vec2 scale = compute_scale(picture.area.size(), *size);
        picture.scale = Vec2{1, 1} * std::min(scale.x, scale.y);
    }
    return pack_image(host.unwrap(picture.render(ImageCache(host.options.load))));
}

std::optional<PackedImage> scale_smoothly(const PackedImage& image, Size size) {
    const ImageCache images;
    Map map({{1, 1}, image.size});
    map.add_layer({.content = ImageLayer{images.add("image", unpack_image(image))}});
    Picture picture(map);
    picture.scale = compute_scale(image.size, size);
    return pack_image(picture.render(images));
}

/// By `Tiled.Gzip`, `Tiled.Zlib` and `Tiled.Zstandard`.
constexpr std::array compression_methods{Encoding::Gzip, Encoding::Zlib, Encoding::Zstd};

Bytes compress_bytes(const Bytes& bytes, std::size_t method, int level) {
    return {format::Compressor(compression_methods.at(method), level).compress(bytes.data).value()};
}

Bytes decompress_bytes(Host& host, const Bytes& bytes, std::size_t method) {
    format::Decompressor decompressor;
    std::string buffer(bytes.data.size() * 4 + 64, '\0');
    for (;; buffer.resize(buffer.size() * 2)) {
        const auto status = decompressor.decompress(compression_methods.at(method), bytes.data,
                                                    std::as_writable_bytes(std::span(buffer)));
        if (status == format::DecompressStatus::Corrupt)
            throw std::runtime_error("The data is not compressed by that method, or is damaged");
        if (status != format::DecompressStatus::OutputTooLong)
            return {buffer.substr(0, decompressor.output_size())};
        if (buffer.size() > host.options.load.limits.file_bytes)
            throw std::runtime_error(std::format("The decompressed data exceeds the limit file_bytes ({})",
                                                 host.options.load.limits.file_bytes));
    }
}

std::string to_base64(const Bytes& bytes) {
    return format::encode_base64(bytes.data);
}
Bytes from_base64(const Bytes& text) {
    return {format::decode_base64(text.data)};
}
std::string as_text(Bytes bytes) {
    return std::move(bytes.data);
}
std::optional<Color> parse_color_text(const std::string& text) {
    return format::parse_color(text);
}

Result<Map> load_map_record(Host& host, const std::string& path) {
    return host.loader.load_map(native_path(host.resolve(path)));
}
Result<World> load_world_record(Host& host, const std::string& path) {
    return host.loader.load_world(native_path(host.resolve(path)));
}

/// As in Tiled, the result is detached from its file, so a map that uses it embeds it.
Tileset load_tileset_record(Host& host, const std::string& path) {
    Tileset tileset = *host.unwrap(host.loader.load_tileset(native_path(host.resolve(path))));
    tileset.path.clear();
    return tileset;
}
void run_script(Host& host, const std::string& path) {
    host.evaluate_file(host.resolve(path));
}

bool contains_asset(Host& host, const std::string& path, AssetKind kind) {
    const Result<FileKind> found = host.loader.identify(native_path(path));
    return found && *found == (kind == AssetKind::Map ? FileKind::Map : FileKind::Tileset);
}

template <class Asset, auto Save>
Result<> save_record(Host& host, const Asset& asset, const std::string& path,
                     const std::string& format_name) {
    host.forget(host.resolve(path));
    return Save(asset, native_path(host.resolve(path)),
                {.syntax = format_name == "js" ? Syntax::Json : find_syntax(format_name)});
}

} // namespace

std::vector<NativeFunction> list_data_natives() {
    return {
        native<decode_packed>("decodeImage"),
        native<load_packed>("loadImage"),
        native<encode_packed>("encodeImage"),
        native<save_packed>("saveImage"),
        native<render_packed>("renderMap"),
        native<scale_smoothly>("smoothlyScaled"),
        native<compress_bytes>("compress"),
        native<decompress_bytes>("decompress"),
        native<to_base64>("encodeBase64"),
        native<from_base64>("decodeBase64"),
        native<as_text>("utf8"),
        native<parse_color_text>("parseColor"),
        native<load_map_record>("loadMap"),
        native<load_world_record>("loadWorld"),
        native<run_script>("runScript"),
        native<load_tileset_record>("loadTileset"),
        native<contains_asset>("holdsAsset"),
        native<save_record<Map, save_map>>("saveMap"),
        native<save_record<Tileset, save_tileset>>("saveTileset"),
    };
}

} // namespace tz::script
