#pragma once

#include "rule_map.hpp"

#include <unordered_map>

namespace tz::rules {

/// The cells of one rule, each list in row-major order.
struct RuleRegion {
    std::vector<Point> input;
    std::vector<Point> output;
    IntRect box;
};

IntRect compute_bounds(std::span<const Point> cells);

/// The cells that belong to rules, and their 8-connected components.
class RuleCells {
public:
    enum Role : std::uint8_t { Input = 1, Output = 2 };

    /// Once `budget` is exhausted, no more cells are marked.
    explicit RuleCells(format::OperationBudget& budget) : charge_(budget) {}

    /// Marks the non-empty cells of `layer`, unless it is null or not a tile layer.
    void mark(const Layer* layer, Role role);
    void mark(const IntRect& area, Role role);
    /// Returns the components by their top edge, and then their left edge.
    std::vector<RuleRegion> take_components();

private:
    void mark(Point cell, Role role);
    RuleRegion take_component(Point start);

    std::unordered_map<std::uint64_t, std::uint8_t> roles_;
    std::vector<Point> cells_;
    format::TemporaryCharge charge_;
};

} // namespace tz::rules
