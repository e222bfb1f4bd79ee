#include "level/stream/world_areas.hpp"

namespace tz::level {
namespace {

constexpr std::size_t maps_per_task = 64;
/// When a focus is outside every map, so many of the nearest are measured, in case one is infinite.
constexpr std::size_t neighbor_count = 4;

} // namespace

WorldAreas::WorldAreas(const World& world) : index_(world.maps) {
    for (const WorldMap& map : world.maps)
        states_.push_back(map.area.empty() ? State::Unknown : State::Declared);
    unknown_count_ = std::ranges::count(states_, State::Unknown);
}

void WorldAreas::set_measured(MapIndex map) {
    if (std::exchange(states_[map], State::Measured) == State::Unknown)
        --unknown_count_;
    while (first_unknown_ < states_.size() && states_[first_unknown_] != State::Unknown)
        ++first_unknown_;
}

void WorldAreas::set_extent(MapIndex map, const WorldMap& declared, const MapExtent& extent) {
    set_measured(map);
    const Rect cells = extent.cell_bounds.moved(to_vec2(declared.area.position()));
    if (extent.is_infinite)
        infinite_maps_[map] = extent.cell_bounds;
    else
        infinite_maps_.erase(map);
    if (declared.area.empty())
        index_.set_area(map, cells);
    else
        index_.set_area(map,
                        extent.is_infinite ? united(to_rect(declared.area), cells) : to_rect(declared.area));
}

bool WorldAreas::contains_map(const Rect& area) const {
    bool found = false;
    index_.for_each_near(area, 0, [&](MapIndex map) { found = found || states_[map] != State::Unknown; });
    return found;
}

std::vector<MapIndex> WorldAreas::list_unmeasured_neighbors(const Rect& area) const {
    if (contains_map(area))
        return {};
    std::vector<MapIndex> maps = index_.find_nearest(area, neighbor_count);
    std::erase_if(maps, [&](MapIndex map) { return states_[map] == State::Measured; });
    return maps;
}

bool WorldAreas::is_uncertain(const Rect& area) const {
    return unknown_count_ > 0 ? !contains_map(area) : task_ && !list_unmeasured_neighbors(area).empty();
}

std::vector<MapIndex> WorldAreas::select_maps(std::span<const Rect> focus) const {
    std::vector<MapIndex> maps;
    for (const Rect& area : focus)
        maps.append_range(list_unmeasured_neighbors(area));
    if (!maps.empty())
        return maps;
    for (MapIndex map = first_unknown_; maps.size() < std::min(maps_per_task, unknown_count_); ++map)
        if (states_[map] == State::Unknown)
            maps.push_back(map);
    return maps;
}

std::vector<MeasuredMap> WorldAreas::update(const World& world, std::span<const Rect> focus,
                                            AsyncLoader& loader, Waiting waiting) {
    std::vector<MeasuredMap> measured;
    if (task_ && (waiting == Waiting::Block || task_->is_ready()))
        for (const auto& [map, extent] : std::exchange(task_, {})->take()) {
            measured.push_back({map});
            if (states_[map] == State::Measured)
                continue;
            if (extent)
                set_extent(map, world.maps[map], *extent);
            else if (states_[map] == State::Unknown)
                measured.back().error = extent.error();
            set_measured(map);
        }
    if (task_)
        return measured;
    std::vector<std::pair<MapIndex, std::string>> paths;
    for (const MapIndex map : select_maps(focus))
        paths.emplace_back(map, world.maps[map].path);
    if (!paths.empty())
        task_ = loader.start([paths = std::move(paths)](AssetStore& store, TaskControl& control) {
            std::vector<Measurement> measurements;
            for (const auto& [map, path] : paths)
                measurements.push_back(
                    {map,
                     store.load_map(path, control, Preloading::None).transform([](const LoadedMap& loaded) {
                         return MapExtent{loaded.baseline->bounds, loaded.baseline->map.layout.infinite};
                     })});
            return measurements;
        });
    return measured;
}

} // namespace tz::level
