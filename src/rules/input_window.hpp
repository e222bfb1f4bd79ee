#pragma once

#include "match_kernels.hpp"

namespace tz::rules {

/// The bottom-most layer of that name and kind, at any depth.
struct TargetLayer {
    Layer* layer = nullptr;
    bool locked = false; ///< True if the layer or an enclosing group is locked.
};
TargetLayer find_target(std::vector<Layer>& layers, std::string_view name, bool holds_objects);

/// Converts a map's cells to the palette of a rule map. All tiles that no rule uses share one index.
class RulePalette {
public:
    RulePalette(const RuleMap& rules, const Map& map);

    Cell operator()(Cell cell) {
        std::uint32_t& index = cache_[cell.index()];
        if (index == unresolved)
            index = find_index(map_.tile(cell));
        return {index, cell.flips()};
    }

private:
    static constexpr std::uint32_t unresolved = HashIndex::npos;

    std::uint32_t find_index(const TileRef& tile) const;

    const RuleMap& rules_;
    const Map& map_;
    std::vector<std::uint32_t> cache_;
    std::vector<const Tileset*> tilesets_; ///< For each of the rule map's tilesets, the map's match.
};

/// How the cells outside a map are read.
struct MapBorder {
    IntRect valid_cells;
    Border mode = Border::Empty;
};

/// A rectangle of the cells of every input layer, as flat arrays in the rule map's palette. Cells outside the
/// map are filled according to the border mode.
class InputWindow {
public:
    /// All cells start empty.
    InputWindow(const IntRect& area, std::size_t input_count, const MapBorder& border);

    /// Copies the cells of one input from `layer`, and returns the summary of all of them.
    TileSummary load(std::size_t input, const TileLayer& layer, RulePalette& to_rule_cell);
    /// A bit is valid only if the rule's input at that position lies within the window.
    RunMask matches(const Rule& rule, Point first) const {
        const InputView inputs{&cells_[get_index(first)], area_.width, layer_size_};
        RunMask mask = 0;
        for (const std::vector<Condition>& conditions : rule.alternatives)
            mask |= may_match_run(conditions, first) ? match_run(conditions, inputs) : 0;
        return mask;
    }

    /// Records a write to the map. `cell` is in the rule map's palette.
    void set(std::size_t input, Point position, Cell cell);

private:
    std::size_t get_index(Point cell) const {
        return static_cast<std::size_t>(std::int64_t{cell.y - area_.y} * area_.width + (cell.x - area_.x));
    }
    bool may_match_run(const std::vector<Condition>& conditions, Point first) const {
        return std::ranges::all_of(conditions, [&](const Condition& condition) {
            const TileSummary* runs = &run_summaries_[condition.input * run_count_ +
                                                      get_index(first + condition.offset) / run_length];
            return ((runs[0] | runs[1]) & condition.required) != 0;
        });
    }
    void read(const TileLayer& layer, std::span<Cell> cells) const;

    IntRect area_;
    IntRect valid_cells_;
    Border border_;
    std::size_t layer_size_;
    std::size_t run_count_;   ///< Per layer: one for every `run_length` cells, plus padding.
    std::vector<Cell> cells_; ///< The layers in sequence, plus one run of padding.
    std::vector<TileSummary> run_summaries_;
};

} // namespace tz::rules
