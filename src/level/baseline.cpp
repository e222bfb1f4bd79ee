#include "level/baseline.hpp"

#include <terrazzo/grid/space.hpp>

namespace tz::level {
namespace {

/// A file that a game has saved already has runtime ids, and the designer's next ids follow them.
constexpr int ids_reserved_for_designer = 10'000;

int get_first_free_runtime_id(int next_id) {
    if (next_id < first_runtime_id)
        return first_runtime_id;
    return next_id < max_coordinate - ids_reserved_for_designer ? next_id + ids_reserved_for_designer
                                                                : next_id;
}

Map prepare_ids(Map map) {
    map.next_layer_id = get_first_free_runtime_id(map.next_layer_id);
    map.next_object_id = get_first_free_runtime_id(map.next_object_id);
    map.ensure_unique_ids();
    return map;
}

} // namespace

Baseline::Baseline(Map loaded) : map(prepare_ids(std::move(loaded))), bounds(compute_anchor_box(map)) {}

const Baseline::Summary& Baseline::get_summary() const {
    std::call_once(summary_flag_, [&] {
        summary_ = {std::make_shared<const MapOutline>(make_outline(map)), make_identity(map)};
    });
    return summary_;
}

} // namespace tz::level
