#include "format/write/writer.hpp"

namespace tz::format {

TileId count_missing_atlas_tiles(const Tileset& tileset) {
    Tileset declared{.tile_size = tileset.tile_size, .spacing = tileset.spacing, .margin = tileset.margin};
    declared.image.size = tileset.image.size.empty() ? tileset.image.declared_size : Size{};
    return declared.next_id();
}

void GidNumbering::reserve(const Tileset& tileset, std::optional<TileId> id) {
    const auto [entry, is_new] = index_.try_emplace(&tileset, tilesets_.size());
    if (is_new)
        tilesets_.push_back(
            {&tileset, std::max({tileset.next_id(), count_missing_atlas_tiles(tileset), TileId{1}})});
    std::uint64_t& span = tilesets_[entry->second].span;
    span = id ? std::max(span, std::uint64_t{*id} + 1) : span;
}

void GidNumbering::assign_first_gids(Writer& out) {
    std::uint64_t next = 1;
    for (TilesetRange& range : tilesets_) {
        range.first = static_cast<std::uint32_t>(next);
        next += range.span;
    }
    if (next - 1 > Cell::max_index)
        out.fail(ErrorCode::LimitExceeded,
                 std::format("the tilesets need {} gids, but a file can have at most {}", next - 1,
                             Cell::max_index));
}

bool should_embed(const Tileset& tileset, bool embed) {
    return tileset.path.empty() || (embed && !tileset.placeholder && !is_url(tileset.path));
}

void GidNumbering::write_tilesets(Writer& out, OutputNode& list, bool embed) const {
    for (const auto& [tileset, span, first] : tilesets_) {
        if (out.failed())
            return;
        OutputNode& node = list.add_record("tileset");
        node.add_integer("firstgid", first);
        if (should_embed(*tileset, embed))
            write_tileset(out, node, *tileset);
        else
            out.write_path(node, "source", tileset->path);
    }
}

GidNumbering number_gids(Writer& out, const Map& map) {
    GidNumbering gids;
    for (const auto& tileset : map.tilesets())
        gids.reserve(*tileset);
    for (const TileRef& tile : map.palette())
        if (tile)
            gids.reserve(*tile.tileset, tile.id);
    for_each_layer(map.layers, [&](const Layer& layer, const LayerStyle&) {
        if (layer.objects())
            for (const Object& object : *layer.objects())
                reserve_gid(out, object, gids);
    });
    gids.assign_first_gids(out);
    return gids;
}

std::uint32_t GidNumbering::gid(const TileRef& tile, Flips flips) const {
    if (!tile)
        return 0;
    const std::uint32_t first = tilesets_[index_.find(tile.tileset.get())->second].first;
    return (first + tile.id) | static_cast<std::uint32_t>(flips) << Cell::index_bits;
}

} // namespace tz::format
