#include "format/read/schema.hpp"

#include "base/text.hpp"

#include <unordered_map>
#include <vector>

namespace tz::format {
namespace {

/// Both members are lists of names, separated by spaces.
struct RecordSchema {
    std::string_view record_names;
    std::string_view fields;
};

/// Covers both syntaxes and every version of Tiled, because a legacy field is converted and must not also be
/// copied.
constexpr RecordSchema record_schemas[] = {
    {"map", "type version tiledversion class orientation renderorder compressionlevel width height "
            "tilewidth tileheight infinite hexsidelength staggeraxis staggerindex skewx skewy "
            "parallaxoriginx parallaxoriginy backgroundcolor nextlayerid nextobjectid editorsettings "
            "properties propertytypes tileset tilesets layer objectgroup imagelayer group layers"},
    {"tileset tilesets",
     "type version tiledversion firstgid source name class tilewidth tileheight spacing margin "
     "tilecount columns backgroundcolor objectalignment tilerendersize fillmode editorsettings "
     "tileoffset grid transformations properties propertytypes image transparentcolor imagewidth "
     "imageheight tile tiles tileproperties tilepropertytypes terraintypes terrains wangsets"},
    {"layer objectgroup imagelayer group layers",
     "type id name class x y width height startx starty visible locked opacity tintcolor offsetx "
     "offsety parallaxx parallaxy mode properties propertytypes data encoding compression chunks "
     "color draworder object objects repeatx repeaty image transparentcolor imagewidth imageheight "
     "layer objectgroup imagelayer group layers"},
    {"object objects", "id template name type class gid x y width height rotation opacity visible properties "
                       "propertytypes ellipse point capsule polygon polyline text"},
    {"tile tiles", "id gid x y width height type class probability properties image imagewidth imageheight "
                   "objectgroup animation terrain"},
    {"properties property item",
     "property name type propertytype propertyType value default membertypes properties item"},
    {"data chunk chunks", "encoding compression chunk tile x y width height data"},
    {"image", "id format source trans width height data"},
    {"ellipse point capsule polygon polyline", "points x y"},
    {"text", "text fontfamily pixelsize wrap color bold italic underline strikeout kerning halign valign"},
    {"animation frame", "frame tileid duration"},
    {"wangsets wangset",
     "wangset name class type tile properties wangcolor colors wangtile wangtiles wangedgecolor "
     "wangcornercolor edgecolors cornercolors"},
    {"wangcolor colors", "name class color tile probability properties"},
    {"wangtile wangtiles", "tileid wangid hflip vflip dflip"},
    {"editorsettings chunksize export", "chunksize export width height target format"},
    {"tileoffset grid transformations",
     "x y orientation width height hflip vflip rotate preferuntransformed"},
    {"template", "type tileset object"},
    {"world", "type maps patterns onlyShowAdjacentMaps properties gridWidth gridHeight"},
    {"maps", "fileName x y width height"},
    {"patterns", "regexp multiplierX multiplierY offsetX offsetY mapWidth mapHeight"},
};

std::vector<std::string_view> split_names(std::string_view text) {
    std::vector<std::string_view> names;
    while (!text.empty())
        names.push_back(consume_until(' ', text));
    return names;
}

} // namespace

std::span<const std::string_view> get_known_fields(std::string_view record_name) {
    static const auto fields_by_record = [] {
        std::unordered_map<std::string_view, std::vector<std::string_view>> table;
        for (const RecordSchema& schema : record_schemas)
            for (const std::string_view name : split_names(schema.record_names))
                table.emplace(name, split_names(schema.fields));
        return table;
    }();
    const auto entry = fields_by_record.find(record_name);
    return entry == fields_by_record.end() ? std::span<const std::string_view>() : entry->second;
}

} // namespace tz::format
