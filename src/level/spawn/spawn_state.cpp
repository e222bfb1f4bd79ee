#include "level/spawn/spawn_state.hpp"

namespace tz::level {
namespace {

/// Appends the translated records of `source` to `translated`, and returns those that have no counterpart.
SpawnState translate_records(const SpawnState& source, const IdMapping& ids, const Map& map,
                             SpawnState& translated) {
    SpawnState unmatched;
    for (const ObjectRecord& record : source.objects) {
        if (const FoundObject found = map.find_object(ids.translate(record.id)))
            translated.objects.push_back({found.object_id, found.layer_id, record.entity});
        else
            unmatched.objects.push_back(record);
    }
    for (const CellRecord& record : source.cells) {
        if (const Layer* layer = map.find_layer(ids.translate(record.key.layer)); layer && layer->tiles())
            translated.cells.emplace_back(record).key.layer = layer->id;
        else
            unmatched.cells.push_back(record);
    }
    return unmatched;
}

} // namespace

void SpawnState::erase_live_records() {
    map_entity = Entity::None;
    const auto is_live = [](const auto& record) { return record.entity != Entity::None; };
    std::erase_if(objects, is_live);
    std::erase_if(cells, is_live);
}

TranslatedHistory translate_history(const SpawnHistory& history,
                                    const std::shared_ptr<const MapOutline>& outline, const Map& base,
                                    const Map& map, const IdMapping& renumbered) {
    TranslatedHistory result{{{history.current.map_entity}}};
    const auto keep_removals = [&](const std::shared_ptr<const MapOutline>& version, SpawnState records) {
        records.erase_live_records();
        if (!records.empty())
            result.history.pending.push_back({version, std::move(records)});
    };
    for (const PendingRemovals& pending : history.pending)
        keep_removals(pending.outline,
                      translate_records(pending.records, match_outline(*pending.outline, base), map,
                                        result.history.current));
    if (history.current.empty())
        return result;
    IdMapping ids = match_outline(*outline, base);
    ids.overlay(renumbered);
    result.orphans = translate_records(history.current, ids, map, result.history.current);
    keep_removals(outline, result.orphans);
    return result;
}

} // namespace tz::level
