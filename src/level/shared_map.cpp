#include "level/shared_map.hpp"

#include "base/paths.hpp"

#include <set>

namespace tz::level {
namespace {

void for_each_image(const Map& map, const std::function<void(const ImageRef&)>& visit) {
    for (const auto& tileset : map.tilesets()) {
        visit(tileset->image);
        for (const Tile& tile : tileset->tiles)
            visit(tile.image);
    }
    for_each_layer(map.layers, [&](const Layer& layer, const LayerStyle&) {
        if (layer.image())
            visit(layer.image()->image);
    });
}

/// An unreadable image is only a warning when loading. If it was readable before, its save is incomplete.
std::optional<Diagnostic> find_newly_unreadable_image(const Map& old_map, const Map& new_map) {
    std::set<std::string_view> unreadable;
    for_each_image(new_map, [&](const ImageRef& image) {
        if (!image.path.empty() && image.size.empty())
            unreadable.insert(image.path);
    });
    std::optional<Diagnostic> error;
    for_each_image(old_map, [&](const ImageRef& image) {
        if (!image.size.empty() && unreadable.contains(image.path))
            error = make_error(ErrorCode::ReadFailed, "the image can no longer be read", {image.path});
    });
    return error;
}

} // namespace

std::vector<Diagnostic> to_pending_edit_warnings(std::vector<Diagnostic> conflicts) {
    for (Diagnostic& conflict : conflicts) {
        conflict.severity = Severity::Warning;
        conflict.message += "; the edit is kept until it fits again";
    }
    return conflicts;
}

SharedMap::SharedMap(LoadedMap loaded)
    : baseline(std::move(loaded.baseline)), map(baseline->map), id_guard_(map),
      files_(std::move(loaded.files)), seen_change_count_(loaded.change_count) {}

SharedMap::SharedMap(const SharedMap& other)
    : baseline(other.baseline), map(other.map), renumbered(other.renumbered), reused_ids(other.reused_ids),
      id_guard_(map), pending_edits_(other.pending_edits_), deferred_objects_(other.deferred_objects_),
      superseded_tilesets_(other.superseded_tilesets_), files_(other.files_),
      seen_change_count_(other.seen_change_count_), reload_failed_(other.reload_failed_),
      reload_pending_(other.reload_pending_ || other.reload_) {}

MapEdits SharedMap::compute_edits(AssetStore& store) {
    repair_ids();
    using SharedTileset = std::shared_ptr<const Tileset>;
    const auto find_original = [&](const SharedTileset& tileset) -> SharedTileset {
        if (std::ranges::any_of(superseded_tilesets_, [&](const auto& old) { return old.lock() == tileset; }))
            return nullptr;
        for (const SharedTileset& listed : baseline->map.tilesets())
            if (listed->path == tileset->path)
                return listed;
        const auto loaded = store.get_loader().load_tileset(native_path(tileset->path));
        return loaded ? *loaded : nullptr;
    };
    MapDiff current = compute_diff(baseline->map, baseline->get_outline(), map, find_original);
    std::erase_if(current.removed_objects, [&](ObjectId id) { return deferred_objects_.contains(id); });
    return {std::move(current), pending_edits_};
}

MergedMap SharedMap::merge(const MapEdits& edits, AssetStore& store) const {
    return merge_edits(edits, {baseline->map, store.get_loader(), &map});
}

void SharedMap::assign(MergedMap merged) {
    map = std::move(merged.map);
    pending_edits_ = std::move(merged.pending);
    deferred_objects_ = std::move(merged.deferred_objects);
    id_guard_ = IdGuard(map);
}

void SharedMap::synchronize_with_files(AsyncLoader& loader, EventQueue& events) {
    AssetStore& store = *loader.store;
    if (!store.watched_files)
        return;
    loader.poll_files_if_due();
    if (const std::uint64_t change_count = store.get_change_count(); change_count != seen_change_count_) {
        reload_pending_ = reload_pending_ || reload_failed_ || reload_ ||
                          store.watched_files->has_changed(files_, seen_change_count_);
        seen_change_count_ = change_count;
    }
    if (!reload_ && reload_pending_) {
        reload_ = loader.start([path = baseline->map.path](AssetStore& assets, TaskControl& control) {
            return assets.load_map(path, control);
        });
        reload_pending_ = false;
    }
    if (!reload_ || !reload_->is_ready())
        return;

    reload_failed_ = true;
    Result<LoadedMap> loaded =
        std::exchange(reload_, {})->take().and_then([&](LoadedMap version) -> Result<LoadedMap> {
            if (const auto error = find_newly_unreadable_image(baseline->map, version.baseline->map))
                return *error;
            return version;
        });
    events.report_all(loaded);
    if (loaded)
        apply_reload(std::move(*loaded), store, events);
    reload_failed_ = !loaded;
}

void SharedMap::apply_reload(LoadedMap loaded, AssetStore& store, EventQueue& events) {
    MergedMap merged = merge_edits(compute_edits(store), {loaded.baseline->map, store.get_loader(), &map});
    events.report_all(to_pending_edit_warnings(std::move(merged.conflicts)));
    std::erase_if(superseded_tilesets_, [](const auto& tileset) { return tileset.expired(); });
    for (const auto& tileset : baseline->map.tilesets())
        if (!std::ranges::contains(loaded.baseline->map.tilesets(), tileset))
            superseded_tilesets_.push_back(tileset);
    baseline = std::move(loaded.baseline);
    files_ = std::move(loaded.files);
    renumbered = std::move(merged.renumbered);
    assign(std::move(merged));
}

} // namespace tz::level
