#pragma once

/// The fields of each record of a snapshot, in order, for both writing and reading. Changing a list requires
/// a new format version.

#include "level/snapshot/snapshot.hpp"

namespace tz::level {

// clang-format off
inline auto tie_fields(Point& p) { return std::tie(p.x, p.y); }
inline auto tie_fields(Size& s) { return std::tie(s.width, s.height); }
inline auto tie_fields(IntRect& r) { return std::tie(r.x, r.y, r.width, r.height); }
inline auto tie_fields(Rect& r) { return std::tie(r.x, r.y, r.width, r.height); }
inline auto tie_fields(Color& c) { return std::tie(c.r, c.g, c.b, c.a); }
inline auto tie_fields(Property& p) { return std::tie(p.name, p.value); }
inline auto tie_fields(Value& v) { return std::tie(v.custom_type, v.data); }

inline auto tie_fields(LayerOutline& l) { return std::tie(l.id, l.has_stable_id, l.kind, l.name, l.path_hash, l.content_hash); }
inline auto tie_fields(ObjectOutline& o) { return std::tie(o.id, o.exact_hash, o.label_hash, o.position_hash); }
inline auto tie_fields(MapOutline& m) { return std::tie(m.orientation, m.tile_size, m.layers, m.objects, m.is_partial); }

inline auto tie_fields(Patch& p) { return std::tie(p.name, p.kind, p.value, p.children); }
inline auto tie_fields(TilesetKey& k) { return std::tie(k.name, k.file, k.image, k.tile_size, k.spacing, k.margin, k.metadata_hash); }
inline auto tie_fields(TilesetDiff& t) { return std::tie(t.key, t.origin, t.column_count, t.patches); }
inline auto tie_fields(TileReference& t) { return std::tie(t.tileset_number, t.id, t.existed); }
inline auto tie_fields(CellRunDiff& r) { return std::tie(r.offset, r.length, r.tile, r.flips); }
inline auto tie_fields(ChunkDiff& c) { return std::tie(c.position, c.runs); }
template <class Id> auto tie_fields(Insertion<Id>& i) { return std::tie(i.parent, i.predecessors, i.index, i.changes_parent); }
inline auto tie_fields(LayerDiff& l) { return std::tie(l.id, l.name, l.kind, l.is_added, l.insertion, l.patches, l.chunks); }
inline auto tie_fields(ObjectDiff& o) { return std::tie(o.id, o.is_added, o.insertion, o.patches); }
inline auto tie_fields(MapDiff& d) { return std::tie(d.outline, d.valid_cells, d.tilesets, d.templates, d.patches, d.layers, d.objects,
                                                     d.removed_layers, d.removed_objects, d.next_layer_id, d.next_object_id); }
inline auto tie_fields(MapEdits& e) { return std::tie(e.current, e.pending); }

inline auto tie_fields(ObjectRecord& r) { return std::tie(r.id, r.entity); }
inline auto tie_fields(CellKey& k) { return std::tie(k.layer, k.chunk_y, k.chunk_x, k.offset); }
inline auto tie_fields(CellRecord& r) { return std::tie(r.key, r.class_name, r.entity); }
inline auto tie_fields(SpawnState& s) { return std::tie(s.map_entity, s.objects, s.cells); }
inline auto tie_fields(PendingRemovals& p) { return std::tie(p.outline, p.records); }
inline auto tie_fields(SpawnHistory& h) { return std::tie(h.current, h.pending); }

inline auto tie_fields(CellSample& s) { return std::tie(s.layer_name_hash, s.cell, s.tile); }
inline auto tie_fields(MapIdentity& i) { return std::tie(i.path, i.relative_depth, i.cells, i.object_hashes); }
inline auto tie_fields(LevelDelta& d) { return std::tie(d.identity, d.edits, d.spawns); }
inline auto tie_fields(LevelSnapshot& s) { return std::tie(s.seconds, s.delta, s.game_data); }
inline auto tie_fields(WorldMapRecord& m) { return std::tie(m.key, m.is_in_world, m.cell_bounds, m.delta); }
inline auto tie_fields(WorldSnapshot& s) { return std::tie(s.seconds, s.maps, s.game_data); }
// clang-format on

template <class T>
concept Record = requires(T& record) { tie_fields(record); };

/// Whether a record that was read is safe to use. The checksum detects damage; this detects a faulty writer.
template <class T>
bool is_valid_record(const T&) {
    return true;
}
inline bool is_valid_record(const CellRunDiff& run) {
    constexpr int cell_count = Chunk::side * Chunk::side;
    return run.offset >= 0 && run.length > 0 && run.length <= cell_count - run.offset &&
           run.flips <= Flips{15};
}
inline bool is_valid_record(const ChunkDiff& chunk) {
    constexpr int max_chunk = TileLayer::max_cell / Chunk::side;
    return IntRect{0, 0, 1, 1}.grown(max_chunk).contains(chunk.position);
}
inline bool is_valid_record(const CellKey& key) {
    return is_valid_record(ChunkDiff{{key.chunk_x, key.chunk_y}}) &&
           is_valid_record(CellRunDiff{key.offset, 1});
}
inline bool is_valid_record(const IntRect& rect) {
    return std::ranges::all_of(std::array{rect.x, rect.y, rect.width, rect.height},
                               [](int value) { return value >= -max_coordinate && value <= max_coordinate; });
}
inline bool is_valid_record(const Rect& rect) {
    return is_finite(rect);
}
inline bool is_valid_record(const Patch& patch) {
    return patch.kind <= Patch::Kind::Merge;
}
inline bool is_valid_record(const TilesetDiff& tileset) {
    return tileset.origin <= TilesetDiff::Origin::Unknown;
}
inline bool is_valid_record(const LayerDiff& layer) {
    return layer.id != LayerId::None && layer.kind <= LayerKind::Group &&
           (layer.insertion || !layer.is_added);
}
inline bool is_valid_record(const ObjectDiff& object) {
    return object.insertion || !object.is_added;
}
inline bool is_valid_record(const ObjectRecord& record) {
    return record.id != ObjectId::None;
}
/// The id counters must leave room for further ids.
inline bool is_valid_record(const MapDiff& diff) {
    return diff.outline && std::max(diff.next_layer_id, diff.next_object_id) <= INT32_MAX - (1 << 24);
}
inline bool is_valid_record(const PendingRemovals& removals) {
    return removals.outline != nullptr;
}

} // namespace tz::level
