#include "collide/build/merge.hpp"

#include <tuple>

namespace tz::collide {

std::vector<Aabb> merge_boxes_horizontally(std::vector<Aabb> boxes) {
    std::ranges::sort(boxes, {}, [](const Aabb& box) { return std::tuple(box.min.y, box.max.y, box.min.x); });
    std::vector<Aabb> merged;
    for (const Aabb& box : boxes) {
        Aabb* last = merged.empty() ? nullptr : &merged.back();
        if (last && last->min.y == box.min.y && last->max.y == box.max.y &&
            box.min.x <= last->max.x + linear_tolerance)
            last->max.x = std::max(last->max.x, box.max.x);
        else
            merged.push_back(box);
    }
    return merged;
}

/// Sweeps downward in horizontal bands. Each run of boxes in a band extends an equal run directly above it.
std::vector<Aabb> merge_boxes(std::vector<Aabb> boxes) {
    std::ranges::sort(boxes, {}, [](const Aabb& box) { return box.min.y; });
    const auto left = [](const Aabb& box) { return box.min.x; };
    std::vector<Aabb> merged;
    std::vector<Aabb> active; // From left to right, as are the indices into `merged` below.
    std::vector<std::size_t> above;
    std::vector<std::size_t> current;
    double top = 0;
    for (auto next = boxes.begin(); next != boxes.end() || !active.empty();) {
        if (active.empty())
            top = next->min.y;
        for (; next != boxes.end() && next->min.y <= top + linear_tolerance; ++next)
            active.insert(std::ranges::upper_bound(active, next->min.x, {}, left), *next);
        double bottom = next == boxes.end() ? HUGE_VAL : next->min.y;
        for (const Aabb& box : active)
            bottom = std::min(bottom, box.max.y);

        current.clear();
        auto candidate = above.begin();
        for (auto box = active.begin(); box != active.end();) {
            Aabb run{{box->min.x, top}, {box->max.x, bottom}};
            for (; box != active.end() && box->min.x <= run.max.x + linear_tolerance; ++box)
                run.max.x = std::max(run.max.x, box->max.x);
            while (candidate != above.end() && merged[*candidate].min.x < run.min.x)
                ++candidate;
            if (candidate != above.end() && merged[*candidate].min.x == run.min.x &&
                length(merged[*candidate].max - Vec2{run.max.x, top}) <= linear_tolerance) {
                merged[current.emplace_back(*candidate)].max.y = bottom;
            } else {
                current.push_back(merged.size());
                merged.push_back(run);
            }
        }
        std::swap(above, current);
        std::erase_if(active, [&](const Aabb& box) { return box.max.y <= bottom + linear_tolerance; });
        top = bottom;
    }
    return merged;
}

} // namespace tz::collide
