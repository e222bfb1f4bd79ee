#pragma once

#include "level/level_state.hpp"

namespace tz::level {

/// A delta that is computed by whichever thread first needs it. Null means that nothing has changed.
using DeferredDelta = std::shared_future<std::shared_ptr<const LevelDelta>>;

/// The edits and removed entities of the maps of a world that are not loaded.
class DeltaStore {
public:
    /// Computes the delta of `level`, which has no entities, and destroys the level, both in the background.
    void retire_level(const WorldMapKey& key, Level level, AsyncLoader& loader);
    void set(const WorldMapKey& key, LevelDelta delta);
    /// The result is not `valid()` if there is none.
    DeferredDelta find(const WorldMapKey& key) const;
    void erase(const WorldMapKey& key) { deltas_.erase(key); }
    /// Erases the entries of retired levels that were unchanged.
    void prune();

    const std::map<WorldMapKey, DeferredDelta>& entries() const { return deltas_; }

private:
    std::map<WorldMapKey, DeferredDelta> deltas_;
    std::vector<WorldMapKey> unresolved_;
};

} // namespace tz::level
