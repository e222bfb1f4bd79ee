#pragma once

#include <terrazzo/format/pipeline.hpp>
#include <terrazzo/model/describe.hpp>

#include <gmock/gmock.h>

#include <stdexcept>

namespace tz::test {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

/// Returns the prefix of a PNG file that contains its size.
inline std::string make_png_header(std::uint32_t width, std::uint32_t height) {
    std::string bytes("\x89PNG\r\n\x1A\n\0\0\0\rIHDR", 16);
    for (const std::uint32_t side : {width, height})
        for (const int shift : {24, 16, 8, 0})
            bytes += static_cast<char>(side >> shift);
    return bytes;
}

inline std::string repeat_text(const std::string& text, int count) {
    std::string all;
    while (count-- > 0)
        all += text;
    return all;
}

/// A map of 2×2 cells around `body`, which starts on line 2.
inline std::string make_xml_map(const std::string& body, const std::string& attributes = "") {
    return R"(<map width="2" height="2" tilewidth="16" tileheight="16" )" + attributes + ">\n" + body +
           "</map>";
}

inline std::string make_json_map(const std::string& layers, const std::string& more = "") {
    return R"({"type":"map","width":2,"height":2,"tilewidth":16,"tileheight":16,)" + more +
           R"("tilesets":[{"firstgid":1,"source":"tiles.tsx"}],"layers":[)" + '\n' + layers + "]}";
}

inline const std::string tiles_entry = R"(<tileset firstgid="1" source="tiles.tsx"/>)";

inline std::string make_csv_layer(const std::string& cells) {
    return R"(<layer name="Ground" width="2" height="2"><data encoding="csv">)" + cells + "</data></layer>";
}

template <class T>
T get_value(Result<T> result) {
    if (!result)
        throw std::runtime_error(result.error().text());
    return std::move(*result);
}

template <class T>
std::string get_error_text(const Result<T>& result) {
    return result ? "no error" : result.error().text();
}

/// Files in memory, among them "tiles.tsx": an atlas of 4×4 tiles.
class InMemoryFiles : public ::testing::Test {
protected:
    InMemoryFiles() {
        files->add("tiles.png", make_png_header(64, 64));
        files->add(
            "tiles.tsx",
            R"(<tileset name="tiles" tilewidth="16" tileheight="16"><image source="tiles.png"/></tileset>)");
    }

    Result<Map> try_load(const std::string& text, const std::string& path = "map") {
        files->add(path, text);
        return load_map(native_path(path), options);
    }
    Map load(const std::string& text, const std::string& path = "map") {
        return get_value(try_load(text, path));
    }
    std::string error(const std::string& text) { return get_error_text(try_load(text)); }
    void use_project(const std::string& text) {
        files->add("game.tiled-project", text);
        options.project = get_value(Loader(options).load_project("game.tiled-project"));
    }

    std::shared_ptr<MemoryFileSystem> files = std::make_shared<MemoryFileSystem>();
    LoadOptions options{.files = files};
};

inline const Object& get_object(const Map& map, std::size_t index = 0) {
    return (*map.layers.back().objects())[index];
}

/// The tile's id in the first layer, or -1 for none.
inline int get_tile_id(const Map& map, Point cell) {
    const TileRef& tile = map.tile(map.layers[0].tiles()->at(cell));
    return tile ? static_cast<int>(tile.id) : -1;
}

} // namespace tz::test
