#pragma once

#include "cell_random.hpp"
#include "rule_output.hpp"

namespace tz::rules {

enum class Scope { WholeMap, AroundEdit };

/// One run of one rule map on one area of a target map.
class RulePass {
public:
    RulePass(const RuleMap& rules, Map& map, const IntRect& area, Scope scope,
             format::OperationBudget& budget);

    /// Stops early if a limit is exceeded, and returns the error's message.
    std::optional<std::string> run(const CellRandom& random);
    RuleOutput& output() { return output_; }

private:
    /// A rule while it is being matched.
    struct ActiveRule {
        const Rule& rule;
        const Rule* other_parity; ///< Null unless the target's grid needs it.
        CellRandom random;
    };

    const Rule* get_other_parity(const Rule& rule) const;
    IntRect get_positions(const Rule& rule) const;
    IntRect get_positions_of_both_parities(const Rule& rule) const;
    Coverage prepare_coverage(const Rule& rule, InputGrid& inputs) const;
    const Rule& select_parity(const ActiveRule& active, Point position) const;
    RunMask match_staggered(const ActiveRule& active, const InputWindow* window, Point first) const;
    void run_rule(const ActiveRule& active, const InputGrid& inputs, Coverage coverage);
    void run_row(const ActiveRule& active, const InputGrid& inputs, const IntRect& row);
    void apply_match(const ActiveRule& active, Point position);

    const RuleMap& rules_;
    Map& map_;
    Grid grid_;
    Grid rule_grid_;
    IntRect area_;
    /// `DeleteTiles` around an edit also erases output whose input lies outside the area, which must be
    /// restored.
    bool restores_;
    format::OperationBudget& budget_;
    RuleOutput output_;
};

} // namespace tz::rules
