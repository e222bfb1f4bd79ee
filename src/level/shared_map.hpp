#pragma once

#include "level/event_queue.hpp"
#include "level/id_guard.hpp"
#include "level/merge/map_edits.hpp"
#include "level/stream/async_loader.hpp"

namespace tz::level {

/// The editable map of one or more levels, with its baseline and its hot reload.
class SharedMap {
public:
    std::shared_ptr<const Baseline> baseline;
    Map map;
    IdMapping renumbered; ///< The runtime ids that the last reload had to change.
    /// The ids that a restore has given to an object of another class, oldest first. Other instances may
    /// still have entities for them.
    std::vector<ObjectId> reused_ids;

    explicit SharedMap(LoadedMap loaded);
    /// A reload in progress stays with `other`, and the copy starts its own.
    SharedMap(const SharedMap& other);
    SharedMap& operator=(const SharedMap&) = delete;

    void repair_ids() { id_guard_.repair_ids(map); }
    MapEdits compute_edits(AssetStore& store);
    /// Returns the baseline with `edits` applied, and changes nothing.
    MergedMap merge(const MapEdits& edits, AssetStore& store) const;
    /// Replaces the map and the pending edits.
    void assign(MergedMap merged);

    /// Starts a reload if a file has changed, and applies one that has finished.
    void synchronize_with_files(AsyncLoader& loader, EventQueue& events);

private:
    void apply_reload(LoadedMap loaded, AssetStore& store, EventQueue& events);

    IdGuard id_guard_;
    std::vector<MapDiff> pending_edits_;
    std::set<ObjectId> deferred_objects_; ///< See `MergedMap`.
    /// The tilesets that hot reloads have replaced. A game may still place their tiles, but how they differ
    /// from the current files is not its edit.
    std::vector<std::weak_ptr<const Tileset>> superseded_tilesets_;
    std::vector<std::string> files_;
    std::uint64_t seen_change_count_;
    std::optional<Task<Result<LoadedMap>>> reload_;
    /// True if the last reload failed. While it is set, a change to any watched file triggers a reload.
    bool reload_failed_ = false;
    bool reload_pending_ = false;
};

/// Turns conflicts that did not stop a merge into warnings.
std::vector<Diagnostic> to_pending_edit_warnings(std::vector<Diagnostic> conflicts);

} // namespace tz::level
