#include "fuzz/targets.hpp"

#include "fuzz/fixtures.hpp"
#include "support/image_files.hpp"

#include <terrazzo/format/save.hpp>
#include <terrazzo/image/codec.hpp>

#include <set>

namespace tz::fuzz {
namespace {

using Seeds = std::vector<std::string>;

/// Returns the fixtures with one of `extensions`: verbatim if they are in the input's directory, and as
/// `write(path, options)` serializes them in each syntax.
template <class Write>
Seeds seeds_from(const std::set<std::string>& extensions, Write write) {
    std::set<std::string> seeds;
    for (const auto& [path, content] : fixtures()) {
        if (!extensions.contains(to_path_string(native_path(path).extension())))
            continue;
        if (path.starts_with(seed_path({})))
            seeds.insert(content);
        for (const Syntax syntax : {Syntax::Xml, Syntax::Json})
            if (const Result<std::string> text = write(path, SaveOptions{.syntax = syntax, .minimize = true}))
                seeds.insert(*text);
    }
    return {seeds.begin(), seeds.end()};
}

Seeds map_seeds() {
    const Loader loader = fixture_loader();
    Seeds seeds = seeds_from({".tmx"}, [&](const std::string& path, const SaveOptions& options) {
        return map_text(*loader.load_map(path), seed_path("input"), options);
    });
    for (const char* name : {"cells.tmx", "chunks.tmx"})
        for (const char* form : {"input.tmx", "input.tmj"})
            for (const Encoding encoding :
                 {Encoding::Xml, Encoding::Base64, Encoding::Gzip, Encoding::Zlib, Encoding::Zstd})
                seeds.push_back(
                    *map_text(*loader.load_map(seed_path(name)), seed_path(form),
                              {.encoding = encoding, .embed_tilesets = encoding == Encoding::Xml}));
    seeds.push_back(*map_text(*loader.load_map(seed_path("cells.tmx")), seed_path("input.js")));
    return seeds;
}

Seeds tileset_seeds() {
    return seeds_from({".tsx", ".tsj"}, [](const std::string& path, const SaveOptions& options) {
        return tileset_text(**fixture_loader().load_tileset(path), seed_path("input"), options);
    });
}

Seeds template_seeds() {
    return seeds_from({".tx"}, [](const std::string& path, const SaveOptions& options) {
        return template_text(**fixture_loader().load_template(path), seed_path("input"), options);
    });
}

Seeds world_seeds() {
    return seeds_from({".world"}, [](const std::string& path, const SaveOptions&) {
        return world_text(*fixture_loader().load_world(path), seed_path("input"));
    });
}

Seeds project_seeds() {
    return seeds_from({".tiled-project", ".xml"}, [](const std::string& path, const SaveOptions&) {
        return types_text(**fixture_loader().load_project(path), seed_path("input"));
    });
}

Seeds image_seeds() {
    using namespace std::string_literals;
    const std::string& png =
        fixtures().at(resolve_path(seed_path({}), "../../../examples/assets/physics/ball.png"));
    Seeds seeds{png,
                "P6 2 1 255\nabcdef",
                "P5\n# Grey\n2 2 255\nabcd",
                "\0\0\x0A\0\0\0\0\0\0\0\0\0\2\0\2\0\x18\0\x83zyx"s,
                "\0\1\1\0\0\1\0\x18\0\0\0\0\1\0\1\0\x08\0zyx\0"s,
                "GIF89a\1\0\1\0\x80\0\0zyxwvu,\0\0\0\0\1\0\1\0\0\2\2D\1\0;"s};
    using test::pack;
    namespace aseprite = test::aseprite;
    seeds.append_range(Seeds{
        "P1 2 1 01", "P3 1 1 999 1 2 3", "P4 9 1\nab",
        R"(<svg xmlns="http://www.w3.org/2000/svg" width="1mm" viewBox="0 0 2 2"><path d="M0 0h2v2z"/></svg>)",
        test::make_tiff("rgbaRGBA"),
        test::make_bmp({3, 2, 8, 1}, "bgr.BGR.", pack(1, {3, 1, 0, 0, 0, 3, 1, 0, 1, 0, 0, 2, 1, 0, 0, 1})),
        test::make_bmp({6, 1, 4, 2}, "bgr.BGR.", pack(1, {3, 1, 0, 3, 16, 16, 0, 1})),
        test::make_bmp({2, -1, 16, 3}, pack(4, {0xF800, 0x7E0, 0x1F}), "abcd"),
        aseprite::make_file({.flags = 3}, {aseprite::make_layer({.type = 1}),
                                           aseprite::make_layer({.depth = 1, .blend = 12}),
                                           aseprite::make_cel({.layer = 1}, "rgba")}),
        aseprite::make_file({4, 8},
                            {aseprite::make_palette(), aseprite::make_tileset(2, pack(1, {0, 0, 1, 2})),
                             aseprite::make_layer({.type = 2}),
                             aseprite::make_tilemap_cel({.width = 2}, {1, 1 | 1 << 29})})});
    for (const ImageFormat format :
         {ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::Webp, ImageFormat::Bmp})
        seeds.push_back(*encode_image(*decode_image(png), format));
    return seeds;
}

Seeds rule_seeds() {
    Seeds seeds;
    for (const char* name : {"rules.txt", "more.txt", "rule.tmx", "old-rule.tmx"})
        seeds.push_back(fixtures().at(seed_path(name)));
    seeds.push_back(*map_text(*fixture_loader().load_map(seed_path("rule.tmx")), seed_path("input.tmj")));
    return seeds;
}

constexpr std::array all_targets{
    Target{"map", read_map, map_seeds},
    Target{"tileset", read_tileset, tileset_seeds},
    Target{"template", read_template, template_seeds},
    Target{"world", read_world, world_seeds},
    Target{"project", read_project, project_seeds},
    Target{"image", read_image, image_seeds},
    Target{"cells", decode_cells, cell_seeds},
    Target{"snapshot", restore_snapshot, snapshot_seeds},
    Target{"rules", apply_rules, rule_seeds},
    Target{"play", play_map, map_seeds},
};

} // namespace

std::span<const Target> targets() {
    return all_targets;
}

} // namespace tz::fuzz
