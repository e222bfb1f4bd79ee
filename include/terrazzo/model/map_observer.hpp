#pragma once

#include <terrazzo/model/map.hpp>

namespace tz {

/// Detects the changes of a map that invalidate every per-tile cache: those of its palette entries, its
/// layout and its project.
class MapObserver {
public:
    /// Returns true on the first call, and whenever one of the three differs from the previous call.
    bool poll_change(const Map& map) {
        if (palette_revision_ == map.palette_revision() && layout_ == map.layout && project_ == map.project)
            return false;
        palette_revision_ = map.palette_revision();
        layout_ = map.layout;
        project_ = map.project;
        return true;
    }

private:
    Revision palette_revision_;
    Layout layout_;
    std::shared_ptr<const Project> project_;
};

} // namespace tz
