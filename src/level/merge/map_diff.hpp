#pragma once

/// The difference between a map as loaded and as edited, in terms that stay meaningful in later versions of
/// its file. Computing it against one version and applying it to another is a three-way merge, in which the
/// edited side wins where both changed the same field.

#include "level/merge/map_outline.hpp"

#include <terrazzo/format/load.hpp>

namespace tz::level {

/// A change of one named field, property or tile.
struct Patch {
    enum class Kind : std::uint8_t {
        Set, ///< Replaces it with `value`.
        Remove,
        Merge, ///< Creates it if it is absent, and applies `children`. `value` holds a class value's type.
    };

    std::string name;
    Kind kind = Kind::Set;
    Value value;
    std::vector<Patch> children;
};

/// What identifies a tileset in another version of the map.
struct TilesetKey {
    std::string name;
    FilePath file; ///< Empty if it is embedded.
    FilePath image;
    Size tile_size;
    int spacing = 0;
    int margin = 0;
    std::uint64_t metadata_hash = 0; ///< Distinguishes tilesets that agree in all of the above.
};

struct TilesetDiff {
    enum class Origin : std::uint8_t {
        Base,       ///< The unedited map has it.
        Removed,    ///< The unedited map has it, and the edited one does not.
        Added,      ///< Only the edited map has it.
        Referenced, ///< Neither map lists it, as with the tileset of a template.
        Unknown,    ///< From a snapshot of format 1, whose key has only a name, a file and an image.
    };

    TilesetKey key;
    Origin origin = Origin::Base;
    int column_count = 0; ///< Of the atlas to which the diff's tile ids refer; 0 for a collection.
    /// Relative to the unedited map's version. For an embedded tileset that has none, relative to
    /// `Tileset{}`. For an added copy of an external tileset, relative to the original.
    std::vector<Patch> patches;
};

struct TileReference {
    std::uint32_t tileset_number = 0; ///< The 1-based index in `MapDiff::tilesets`, or 0 for no tile.
    TileId id = 0;
    bool existed = false; ///< False for a dangling reference, which needs no tile in a later version either.
};

/// Consecutive elements of `Chunk::cells` that were set to one value.
struct CellRunDiff {
    int offset = 0;
    int length = 0;
    TileReference tile;
    Flips flips = Flips::None;
};

struct ChunkDiff {
    Point position;
    std::vector<CellRunDiff> runs;

    Point get_cell_position(int offset) const {
        return Chunk::area(position).position() + Point{offset % Chunk::side, offset / Chunk::side};
    }
};

/// Where a layer or an object was inserted among its siblings.
template <class Id>
struct Insertion {
    static constexpr int top = INT32_MAX;

    LayerId parent = LayerId::None; ///< `None` for the map itself.
    std::vector<Id> predecessors;   ///< The nearest siblings below it, nearest first.
    int index = top;                ///< Applies if none of `predecessors` is still a sibling.
    bool changes_parent = true;     ///< If false, it applies only while the item is still in `parent`.
};

struct LayerDiff {
    LayerId id = LayerId::None;
    std::string name;
    LayerKind kind = LayerKind::Tiles;
    bool is_added = false;                       ///< If set, `patches` are relative to an empty layer.
    std::optional<Insertion<LayerId>> insertion; ///< Set if it was added or moved.
    std::vector<Patch> patches;
    std::vector<ChunkDiff> chunks;

    bool empty() const { return !insertion && patches.empty() && chunks.empty(); }
};

struct ObjectDiff {
    ObjectId id = ObjectId::None;
    bool is_added = false; ///< If set, `patches` are relative to `Object{}`.
    std::optional<Insertion<ObjectId>>
        insertion; ///< Set if it was added, reordered or moved to another layer.
    std::vector<Patch> patches;

    bool empty() const { return !insertion && patches.empty(); }
};

struct MapDiff {
    std::shared_ptr<const MapOutline> outline; ///< Of the unedited map. Never null.
    IntRect valid_cells;                       ///< Of the edited map.
    std::vector<TilesetDiff> tilesets;
    std::vector<std::vector<Patch>> templates; ///< Those that objects were given, relative to `Template{}`.
    std::vector<Patch> patches;                ///< Of the map's own fields.
    std::vector<LayerDiff> layers;             ///< In drawing order.
    std::vector<ObjectDiff> objects;           ///< In drawing order.
    std::vector<LayerId> removed_layers;
    std::vector<ObjectId> removed_objects;
    int next_layer_id = 0;
    int next_object_id = 0;

    bool empty() const {
        const auto is_edit = [](const TilesetDiff& tileset) {
            using enum TilesetDiff::Origin;
            return tileset.origin == Added || tileset.origin == Removed ||
                   (tileset.origin == Base && !tileset.patches.empty());
        };
        return patches.empty() && layers.empty() && objects.empty() && removed_layers.empty() &&
               removed_objects.empty() && std::ranges::none_of(tilesets, is_edit);
    }
};

/// Returns the unedited version of an external tileset that the game added, or null.
using FindOriginalTileset =
    std::function<std::shared_ptr<const Tileset>(const std::shared_ptr<const Tileset>&)>;

/// Both maps must have unique ids, and `outline` must describe `base`.
MapDiff compute_diff(const Map& base, std::shared_ptr<const MapOutline> outline, const Map& edited,
                     const FindOriginalTileset& find_original);

/// Pending edits are applied before the newer ones, and what does not fit then is retried after them.
enum class MergePass {
    Current,
    PendingFirst, ///< Postpones moves of layers, whose new group the newer edits may add.
    PendingRetry, ///< Changes only empty cells, so that it overrides no newer edit.
};

struct MergeContext {
    const Map& base;      ///< The version that the diff is applied to, as loaded.
    const Loader& loader; ///< Loads the external tilesets that `base` lacks.
    /// A map whose tilesets are reused before any is loaded or rebuilt. May be null.
    const Map* previous = nullptr;
    MergePass pass = MergePass::Current;
    /// Receives the layers that the diffs remove. They may contain items that one diff does not know and a
    /// pending one moves elsewhere. May be null.
    Map* removed_layers = nullptr;
};

struct MergeResult {
    IdMapping renumbered; ///< The added layers and objects whose ids were taken.
    MapDiff unapplied;    ///< The edits that do not fit. They can be applied to a later version.
    /// Why. An error means that content was lost, and a warning that the edited item no longer exists.
    std::vector<Diagnostic> conflicts;
    std::vector<ObjectId> unmoved_objects; ///< The target lacks the layer that the diff moves them to.
    std::vector<ObjectId> removed_objects;
};

/// Applies the edits that fit to `target`, which is a copy of `context.base`, possibly with other diffs
/// applied.
MergeResult apply_diff(const MapDiff& diff, Map& target, const MergeContext& context);

} // namespace tz::level
