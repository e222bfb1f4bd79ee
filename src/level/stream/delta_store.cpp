#include "level/stream/delta_store.hpp"

namespace tz::level {

void DeltaStore::retire_level(const WorldMapKey& key, Level level, AsyncLoader& loader) {
    // What the main thread still owns or observes must not reach another thread.
    level.detach();
    level.scene().hide_objects({});
    detail::LevelState& state = detail::LevelState::from(level);
    state.loader.reset();
    state.scene_handle.reset();

    auto compute_delta = [retired = std::move(level),
                          store = loader.store]() mutable -> std::shared_ptr<const LevelDelta> {
        const Level destroyed = std::move(retired);
        LevelDelta delta = detail::LevelState::from(destroyed).compute_delta(*store);
        return delta.empty() ? nullptr : std::make_shared<const LevelDelta>(std::move(delta));
    };
    const DeferredDelta delta = std::async(std::launch::deferred, std::move(compute_delta));
    deltas_[key] = delta;
    unresolved_.push_back(key);
    loader.submit([delta] { delta.wait(); });
}

void DeltaStore::set(const WorldMapKey& key, LevelDelta delta) {
    std::promise<std::shared_ptr<const LevelDelta>> ready;
    ready.set_value(std::make_shared<const LevelDelta>(std::move(delta)));
    deltas_[key] = ready.get_future();
}

DeferredDelta DeltaStore::find(const WorldMapKey& key) const {
    const auto entry = deltas_.find(key);
    return entry == deltas_.end() ? DeferredDelta() : entry->second;
}

void DeltaStore::prune() {
    std::erase_if(unresolved_, [&](const WorldMapKey& key) {
        const DeferredDelta delta = find(key);
        if (delta.valid() && delta.wait_for(std::chrono::seconds(0)) != std::future_status::ready)
            return false;
        if (delta.valid() && !delta.get())
            erase(key);
        return true;
    });
}

} // namespace tz::level
