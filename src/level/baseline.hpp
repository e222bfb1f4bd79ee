#pragma once

#include "level/merge/map_outline.hpp"
#include "level/snapshot/map_identity.hpp"

#include <mutex>

namespace tz::level {

/// A map as its file defines it, against which a game's edits are measured. Immutable and thread-safe.
class Baseline {
public:
    /// Makes the ids of `loaded` unique, and raises its id counters above those that the designer will use.
    explicit Baseline(Map loaded);

    const Map map;
    const Rect bounds; ///< Of its cells, in map space.

    /// These are computed on first use.
    const std::shared_ptr<const MapOutline>& get_outline() const { return get_summary().outline; }
    const MapIdentity& get_identity() const { return get_summary().identity; }

private:
    struct Summary {
        std::shared_ptr<const MapOutline> outline;
        MapIdentity identity;
    };

    const Summary& get_summary() const;

    mutable std::once_flag summary_flag_;
    mutable Summary summary_;
};

} // namespace tz::level
