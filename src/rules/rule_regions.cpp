#include "rule_regions.hpp"

#include "transfer.hpp"

namespace tz::rules {

IntRect compute_bounds(std::span<const Point> cells) {
    IntRect bounds;
    for (const Point cell : cells)
        bounds = united(bounds, {cell.x, cell.y, 1, 1});
    return bounds;
}

void RuleCells::mark(Point cell, Role role) {
    // A hash node, and the cell's entries in the lists and in the stack of `take_component`.
    constexpr std::uint64_t bytes_per_cell = 192;
    if (!charge_.reserve((cells_.size() + 1) * bytes_per_cell))
        return;
    roles_[to_hash_key(cell)] |= role;
    cells_.push_back(cell);
}

void RuleCells::mark(const Layer* layer, Role role) {
    if (layer && layer->tiles())
        layer->tiles()->for_each_cell([&](Point cell, Cell) { mark(cell, role); });
}

void RuleCells::mark(const IntRect& area, Role role) {
    for_each_position(area, [&](Point cell) { mark(cell, role); });
}

std::vector<RuleRegion> RuleCells::take_components() {
    std::vector<RuleRegion> regions;
    for (const Point cell : cells_)
        if (roles_.contains(to_hash_key(cell)))
            regions.push_back(take_component(cell));
    std::ranges::sort(regions, {}, [](const RuleRegion& r) {
        return std::tuple(r.box.y, r.box.x, r.box.height, r.box.width);
    });
    return regions;
}

RuleRegion RuleCells::take_component(Point start) {
    RuleRegion region;
    for (std::vector<Point> stack{start}; !stack.empty();) {
        const Point cell = stack.back();
        stack.pop_back();
        const auto entry = roles_.extract(to_hash_key(cell));
        if (!entry)
            continue;
        if (entry.mapped() & Input)
            region.input.push_back(cell);
        if (entry.mapped() & Output)
            region.output.push_back(cell);
        for_each_position({cell.x - 1, cell.y - 1, 3, 3}, [&](Point neighbor) { stack.push_back(neighbor); });
    }
    const auto get_row_major_key = [](Point cell) { return std::pair(cell.y, cell.x); };
    std::ranges::sort(region.input, {}, get_row_major_key);
    std::ranges::sort(region.output, {}, get_row_major_key);
    region.box = united(compute_bounds(region.input), compute_bounds(region.output));
    return region;
}

} // namespace tz::rules
