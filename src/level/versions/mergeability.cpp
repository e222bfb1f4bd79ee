#include "level/versions/mergeability.hpp"

#include "level/merge/field_diff.hpp"
#include "level/versions/field_text.hpp"
#include "model/interface/formatters.hpp"
#include "model/interface/tileset_identity.hpp"

#include <map>

namespace tz::level {
namespace {

struct MatchCount {
    std::int64_t matched = 0;
    std::int64_t total = 0;
};

/// Counts the base's cells that `version` has at `offset` from their position, among those that are inside
/// it.
MatchCount count_matching_cells(const Map& base, const Map& version, Point offset) {
    MatchCount count;
    const IntRect valid_cells = version.layout.valid_cells();
    for_each_layer(base.layers, [&](const Layer& layer, const LayerStyle&) {
        const Layer* other = version.find_layer(layer.id);
        if (layer.tiles() && other)
            layer.tiles()->for_each_cell([&](Point position, Cell cell) {
                count.total += valid_cells.contains(position + offset) ? 1 : 0;
                count.matched += other->tiles()->at(position + offset) == cell ? 1 : 0;
            });
    });
    return count;
}

/// A file does not record the offset of a resize. It is assumed if most cells have changed, or if anchoring
/// the content at the center or at another edge explains more of them.
bool has_shifted_content(const Map& base, const Map& resized) {
    const MatchCount unshifted = count_matching_cells(base, resized, {});
    const Point growth{resized.layout.size.width - base.layout.size.width,
                       resized.layout.size.height - base.layout.size.height};
    for (const int x : {0, growth.x / 2, growth.x})
        for (const int y : {0, growth.y / 2, growth.y})
            if (count_matching_cells(base, resized, {x, y}).matched > unshifted.matched)
                return true;
    return 2 * unshifted.matched < unshifted.total;
}

bool has_positional_edits(const MapDiff& diff) {
    return std::ranges::any_of(diff.layers, [](const LayerDiff& layer) { return !layer.chunks.empty(); }) ||
           std::ranges::any_of(diff.objects, [](const ObjectDiff& object) {
               return std::ranges::contains(object.patches, "position", &Patch::name);
           });
}

/// Returns what `changer` has done to the grid that invalidates an edit of `editor`, or empty.
std::string find_grid_change(const Map& base, const AlignedMap& changer, const AlignedMap& editor) {
    const auto is_changed = [&](auto member) {
        return changer.map.layout.*member != base.layout.*member &&
               changer.map.layout.*member != editor.map.layout.*member;
    };
    if (!has_positional_edits(editor.diff))
        return {};
    if (is_changed(&Layout::orientation) || is_changed(&Layout::tile_size))
        return "changes the orientation or the tile size";
    if (!is_changed(&Layout::size) && !is_changed(&Layout::infinite))
        return {};
    if (has_shifted_content(base, changer.map))
        return std::format("resizes the map to {} with an offset", changer.map.layout.size);
    for (const LayerDiff& layer : editor.diff.layers) {
        const TileLayer* tiles = editor.map.find_layer(layer.id)->tiles();
        for (const Point cell : list_changed_cells(layer))
            if (!changer.map.layout.valid_cells().contains(cell) && !tiles->at(cell).empty())
                return std::format("resizes the map to {}, which excludes cell {}", changer.map.layout.size,
                                   cell);
    }
    return {};
}

struct ColumnChange {
    std::int64_t old_count = 0;
    std::int64_t new_count = 0;
};

/// The number of cells for each pair of a tile id in the base and one in a version.
using TileIdPairs = std::map<std::pair<std::int64_t, std::int64_t>, std::int64_t>;

TileIdPairs count_tile_id_pairs(const Map& base, const AlignedMap& side, std::size_t tileset_index) {
    TileIdPairs pairs;
    for_each_layer(base.layers, [&](const Layer& layer, const LayerStyle&) {
        const Layer* other = side.map.find_layer(layer.id);
        if (!layer.tiles() || !other)
            return;
        layer.tiles()->for_each_cell([&](Point position, Cell cell) {
            const TileRef& tile = side.map.tile(other->tiles()->at(position));
            if (base.tile(cell).tileset == base.tilesets()[tileset_index] &&
                tile.tileset == side.base_tilesets[tileset_index])
                ++pairs[{base.tile(cell).id, tile.id}];
        });
    });
    return pairs;
}

/// True if `change` explains the new ids of most cells that it affects, and of at least two distinct tiles.
bool explains_tile_ids(ColumnChange change, const TileIdPairs& pairs) {
    MatchCount cells;
    int tile_count = 0;
    for (const auto& [ids, cell_count] : pairs) {
        const std::int64_t row = ids.first / change.old_count;
        const bool is_match = row > 0 && ids.second == row * change.new_count + ids.first % change.old_count;
        cells.total += row > 0 ? cell_count : 0;
        cells.matched += is_match ? cell_count : 0;
        tile_count += is_match ? 1 : 0;
    }
    return tile_count >= 2 && 2 * cells.matched > cells.total;
}

/// A map does not record the columns of an external atlas, so a change is inferred from the tile ids that
/// Tiled has adjusted to it.
std::optional<ColumnChange> infer_column_change(const TileIdPairs& pairs) {
    constexpr std::int64_t max_column_count = 1024;
    const auto get_changed_count = [](const auto& entry) {
        return entry.first.first != entry.first.second ? entry.second : 0;
    };
    const auto commonest = std::ranges::max_element(pairs, {}, get_changed_count);
    if (commonest == pairs.end() || get_changed_count(*commonest) == 0)
        return {};
    const auto [old_id, new_id] = commonest->first;
    for (std::int64_t count = std::min(old_id, max_column_count); count > 0; --count)
        if (const ColumnChange change{count, count + (new_id - old_id) / (old_id / count)};
            change.new_count > 0 && change.new_count != count && explains_tile_ids(change, pairs))
            return change;
    return {};
}

/// Returns how `changer` has renumbered the tiles of an external atlas that `editor` paints with, or empty.
std::string find_external_atlas_change(const Map& base, const AlignedMap& changer, const AlignedMap& editor) {
    for (std::size_t i = 0; i < base.tilesets().size(); ++i) {
        const Tileset& tileset = *base.tilesets()[i];
        if (tileset.path.empty() || (!tileset.image && !tileset.placeholder) || !changer.base_tilesets[i] ||
            !uses_base_tileset(editor, i))
            continue;
        const auto change = infer_column_change(count_tile_id_pairs(base, changer, i));
        if (change && !explains_tile_ids(*change, count_tile_id_pairs(base, editor, i)))
            return std::format("adjusts its tile ids to another number of columns in {}",
                               describe_item(tileset));
    }
    return {};
}

/// Returns what `changer` has done to an atlas that invalidates the tile ids of `editor`, or empty.
std::string find_atlas_change(const Map& base, const AlignedMap& changer, const AlignedMap& editor) {
    for (std::size_t i = 0; i < base.tilesets().size(); ++i) {
        const Tileset& tileset = *base.tilesets()[i];
        if (!tileset.image || !changer.base_tilesets[i] || !editor.base_tilesets[i])
            continue;
        const int column_count = changer.base_tilesets[i]->declared_columns;
        const bool is_changed = column_count > 0 && tileset.declared_columns > 0 &&
                                column_count != tileset.declared_columns &&
                                column_count != editor.base_tilesets[i]->declared_columns;
        if (is_changed && (uses_base_tileset(editor, i) || !editor.diff.tilesets[i].patches.empty()))
            return std::format("changes {} from {} to {} columns", describe_item(tileset),
                               tileset.declared_columns, column_count);
    }
    return {};
}

/// Returns an embedded tileset that both sides add with different content, or null.
const Tileset* find_clashing_tileset(const MergeVersions& versions) {
    const auto is_added = [](const AlignedMap& side, const std::shared_ptr<const Tileset>& tileset) {
        return tileset->path.empty() && !std::ranges::contains(side.base_tilesets, tileset);
    };
    for (const auto& ours : versions.ours.map.tilesets())
        for (const auto& theirs : versions.theirs.map.tilesets())
            if (is_added(versions.ours, ours) && is_added(versions.theirs, theirs) &&
                model::is_same_tileset(*ours, *theirs, model::TilesetMatch::Origin) &&
                !has_equal_fields(*ours, *theirs))
                return ours.get();
    return nullptr;
}

} // namespace

Result<> check_mergeability(const MergeVersions& versions) {
    const auto fail = [&](const std::string& reason) {
        return make_error(ErrorCode::Conflict, "cannot merge: " + reason, {versions.ours.map.path});
    };
    for (const auto find_change : {find_grid_change, find_atlas_change, find_external_atlas_change}) {
        if (const std::string change = find_change(versions.base, versions.ours, versions.theirs);
            !change.empty())
            return fail("ours " + change + ", so the edits in theirs no longer fit");
        if (const std::string change = find_change(versions.base, versions.theirs, versions.ours);
            !change.empty())
            return fail("theirs " + change + ", so the edits in ours no longer fit");
    }
    if (const Tileset* tileset = find_clashing_tileset(versions))
        return fail("both sides add a different " + describe_item(*tileset));
    return Success{};
}

} // namespace tz::level
