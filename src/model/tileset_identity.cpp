#include "model/interface/tileset_identity.hpp"

#include "base/paths.hpp"

namespace tz::model {
namespace {

/// One map may refer to a file by a relative path, and another by an absolute one.
bool is_same_file(const std::string& a, const std::string& b) {
    return a == b || (get_file_name(a) == get_file_name(b) && to_absolute_path(a) == to_absolute_path(b));
}

bool is_same_image(const ImageRef& a, const ImageRef& b) {
    if (a.embedded && b.embedded)
        return *a.embedded == *b.embedded;
    return !a.embedded && !b.embedded && is_same_file(a.path, b.path);
}

bool has_same_content(const Tileset& a, const Tileset& b) {
    if (a.tile_size != b.tile_size || a.spacing != b.spacing || a.margin != b.margin ||
        a.tile_offset != b.tile_offset || !is_same_image(a.image, b.image) ||
        a.tile_count() != b.tile_count())
        return false;
    return a.image || std::ranges::all_of(a.tiles, [&](const Tile& tile) {
               const Tile* other = b.tiles.find(tile.id);
               return other && is_same_image(tile.image, other->image) &&
                      tile.image_area == other->image_area;
           });
}

} // namespace

bool is_same_tileset(const Tileset& a, const Tileset& b, TilesetMatch match) {
    if (&a == &b)
        return true;
    if (!a.path.empty())
        return is_same_file(a.path, b.path);
    if (match == TilesetMatch::Content)
        return has_same_content(a, b);
    return b.path.empty() && a.name == b.name && is_same_file(a.image.path, b.image.path);
}

} // namespace tz::model
