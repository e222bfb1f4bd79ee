#include "rule_pass.hpp"

#include "model/interface/formatters.hpp"

#include <terrazzo/rules/automap.hpp>

#include <bit>

namespace tz::rules {
namespace {

constexpr RunMask full_run = (RunMask{1} << run_length) - 1;

/// Returns the lowest value at or above `start` that is congruent to `phase`.
int align_up(int start, int phase, int modulus) {
    return modulus == 1 ? start : start + floor_mod(phase - start, modulus);
}

bool matches_empty_input(const Rule& rule) {
    const auto accepts_empty = [](const Condition& condition) {
        return std::ranges::contains(condition.patterns, Cell{}, &CellPattern::cell) != condition.forbids;
    };
    return std::ranges::any_of(rule.alternatives, [&](const std::vector<Condition>& conditions) {
        return std::ranges::all_of(conditions, accepts_empty);
    });
}

bool only_erases(const OutputChoice& choice) {
    return std::ranges::all_of(choice.parts, [](const OutputPart& part) {
        return part.objects.empty() && part.properties.empty() &&
               std::ranges::all_of(part.cells, &Cell::empty, &OutputCell::cell);
    });
}

/// `window` is null where all input is empty, which is visited only by a rule that matches there.
RunMask match_in(const InputWindow* window, const Rule& rule, Point first) {
    return window ? window->matches(rule, first) : full_run;
}

} // namespace

RulePass::RulePass(const RuleMap& rules, Map& map, const IntRect& area, Scope scope,
                   format::OperationBudget& budget)
    : rules_(rules), map_(map), grid_(map.layout), rule_grid_(rules.layout), area_(area),
      restores_(scope == Scope::AroundEdit && rules.options.delete_tiles), budget_(budget),
      output_(rules, map, scope == Scope::AroundEdit ? Duplicates::Skip : Duplicates::Add, budget) {}

std::optional<std::string> RulePass::run(const CellRandom& random) {
    if (rules_.options.delete_tiles)
        output_.erase_under_inputs(area_);
    IntRect positions;
    IntRect input_box;
    for (const Rule& rule : rules_.rules) {
        positions = united(positions, get_positions_of_both_parities(rule));
        input_box = united(input_box, rule.input_box);
        if (const Rule* other = get_other_parity(rule))
            input_box = united(input_box, other->input_box);
    }
    if (positions.empty())
        return {};
    // Unless they are attached, the inputs keep their state from before the first write.
    InputGrid inputs(rules_, map_, positions, input_box, budget_);
    if (rules_.options.match_in_order)
        output_.attach_inputs(inputs);
    for (const Rule& rule : rules_.rules) {
        if (budget_.is_exhausted())
            break;
        if (std::ranges::none_of(rule.alternatives,
                                 [&](const auto& conditions) { return inputs.may_match(conditions); }))
            continue;
        const Coverage coverage = prepare_coverage(rule, inputs);
        if (coverage == Coverage::AllBlocks && area_.size().area() > RuleSet::max_area)
            return std::format("the rule at {} writes where its input is empty, and the area {} exceeds the "
                               "limit of {} cells",
                               rule.origin, area_, RuleSet::max_area);
        run_rule({rule, get_other_parity(rule), random.derive(to_hash_key(rule.origin))}, inputs, coverage);
    }
    return budget_.is_exhausted() ? std::optional(budget_.format_memory_error()) : std::nullopt;
}

const Rule* RulePass::get_other_parity(const Rule& rule) const {
    return rule.other_parity && grid_.is_staggered() && map_.layout.stagger_axis == rules_.layout.stagger_axis
               ? rule.other_parity.get()
               : nullptr;
}

IntRect RulePass::get_positions(const Rule& rule) const {
    IntRect positions = get_overlapping_positions(area_, rule.input_box);
    if (restores_)
        positions = united(positions, get_overlapping_positions(area_, rule.output_box));
    const IntRect valid = map_.layout.valid_cells();
    const IntRect& box = rule.input_box;
    if (map_.layout.infinite || rules_.options.match_outside)
        return intersection(positions, get_overlapping_positions(valid, box));
    return intersection(positions,
                        {-box.x, -box.y, valid.width - box.width + 1, valid.height - box.height + 1});
}

IntRect RulePass::get_positions_of_both_parities(const Rule& rule) const {
    const Rule* other = get_other_parity(rule);
    return other ? united(get_positions(rule), get_positions(*other)) : get_positions(rule);
}

Coverage RulePass::prepare_coverage(const Rule& rule, InputGrid& inputs) const {
    if (!inputs.is_sparse() || !matches_empty_input(rule))
        return Coverage::StoredBlocks;
    if (rule.options.no_overlap || !only_erases(rule.always) ||
        !std::ranges::all_of(rule.choices, only_erases))
        return Coverage::AllBlocks;
    // Erasing has an effect only near the tiles of the output layers.
    for (std::size_t output = 0; output < rules_.outputs.size(); ++output)
        if (const TileLayer* layer = output_.find_tile_layer(output))
            inputs.add_blocks_near(*layer, rule.output_box.grown(1));
    return Coverage::StoredBlocks;
}

const Rule& RulePass::select_parity(const ActiveRule& active, Point position) const {
    const bool differs =
        active.other_parity && grid_.is_shifted(position) != rule_grid_.is_shifted(active.rule.origin);
    return differs ? *active.other_parity : active.rule;
}

RunMask RulePass::match_staggered(const ActiveRule& active, const InputWindow* window, Point first) const {
    RunMask matches = 0;
    for (const Rule* variant : {&active.rule, active.other_parity}) {
        const IntRect positions = get_positions(*variant);
        RunMask applicable = 0;
        for (int i = 0; i < run_length; ++i)
            if (const Point position = first + Point{i, 0};
                positions.contains(position) && &select_parity(active, position) == variant)
                applicable |= 1U << i;
        if (applicable != 0)
            matches |= applicable & match_in(window, *variant, first);
    }
    return matches;
}

void RulePass::run_rule(const ActiveRule& active, const InputGrid& inputs, Coverage coverage) {
    output_.begin_rule();
    const IntRect positions = get_positions_of_both_parities(active.rule);
    if (positions.empty())
        return;
    const RuleOptions& options = active.rule.options;
    const auto find_row = [&](int y) {
        return align_up(inputs.find_row(y, coverage), options.phase.y, options.modulus.y);
    };
    for (int y = find_row(positions.y); y < positions.bottom() && !budget_.is_exhausted();
         y = find_row(y + 1))
        for (IntRect block = inputs.find_block({positions.x, y}, coverage); !block.empty();
             block = inputs.find_block({block.right(), y}, coverage))
            run_row(active, inputs, intersection(block, {positions.x, y, positions.width, 1}));
}

void RulePass::run_row(const ActiveRule& active, const InputGrid& inputs, const IntRect& row) {
    if (row.empty())
        return;
    const int step = active.rule.options.modulus.x;
    const int run_step = step == 1 ? run_length : (run_length + step - 1) / step * step;
    RunMask columns = step == 1 ? full_run : 0;
    for (int i = 0; i < run_length && step > 1; i += step)
        columns |= 1U << i;
    const InputWindow* window = inputs.find_window(row.position());
    const auto match = [&](Point first) {
        return active.other_parity ? match_staggered(active, window, first)
                                   : match_in(window, active.rule, first);
    };
    for (int x = align_up(row.x, active.rule.options.phase.x, step);
         x < row.right() && !budget_.is_exhausted(); x += run_step) {
        RunMask remaining = columns & ((1U << std::min(row.right() - x, run_length)) - 1);
        for (RunMask found = match({x, row.y}); (found &= remaining) != 0;) {
            const int column = std::countr_zero(found);
            remaining &= ~1U << column;
            apply_match(active, {x + column, row.y});
            if (output_.updates_inputs()) {
                window = inputs.find_window(row.position());
                found = match({x, row.y});
            }
        }
    }
}

void RulePass::apply_match(const ActiveRule& active, Point position) {
    const Rule& rule = select_parity(active, position);
    if (rule.options.probability < 1 && active.random.at(position) >= rule.options.probability)
        return;
    const double sample = rule.choices.size() > 1 ? active.random.derive(1).at(position) : 0;
    const bool only_restores =
        restores_ && !get_overlapping_positions(area_, rule.input_box).contains(position);
    output_.apply(rule, choose_weighted(rule.choices, sample), position, only_restores ? &area_ : nullptr);
}

} // namespace tz::rules
