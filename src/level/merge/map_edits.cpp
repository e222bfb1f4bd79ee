#include "level/merge/map_edits.hpp"

namespace tz::level {

MergedMap merge_edits(const MapEdits& edits, MergeContext context) {
    MergedMap merged{context.base};
    Map removed_layers;
    context.removed_layers = &removed_layers;
    const auto apply_to_map = [&](const MapDiff& diff) {
        MergeResult result = apply_diff(diff, merged.map, context);
        merged.deferred_objects.insert(result.unmoved_objects.begin(), result.unmoved_objects.end());
        for (const ObjectId id : result.removed_objects)
            merged.deferred_objects.erase(id);
        return result;
    };
    const auto apply_pending = [&](const std::vector<MapDiff>& diffs, MergePass pass) {
        context.pass = pass;
        std::vector<MapDiff> unapplied;
        for (const MapDiff& diff : diffs)
            if (MergeResult result = apply_to_map(diff); !result.unapplied.empty())
                unapplied.push_back(std::move(result.unapplied));
        return unapplied;
    };
    merged.map.next_layer_id = std::max(merged.map.next_layer_id, edits.current.next_layer_id);
    merged.map.next_object_id = std::max(merged.map.next_object_id, edits.current.next_object_id);
    merged.pending = apply_pending(edits.pending, MergePass::PendingFirst);
    context.pass = MergePass::Current;
    MergeResult current = apply_to_map(edits.current);
    merged.pending = apply_pending(merged.pending, MergePass::PendingRetry);
    if (!current.unapplied.empty())
        merged.pending.push_back(std::move(current.unapplied));
    std::erase_if(merged.deferred_objects,
                  [&](ObjectId id) { return merged.map.find_object(id).object != nullptr; });
    merged.renumbered = std::move(current.renumbered);
    merged.conflicts = std::move(current.conflicts);
    return merged;
}

} // namespace tz::level
