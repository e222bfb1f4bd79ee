#include <terrazzo/rules/automap.hpp>

#include "base/paths.hpp"
#include "base/text.hpp"
#include "rule_pass.hpp"

#include <terrazzo/grid/bounds.hpp>

namespace tz {
namespace {

/// Returns the length of the first token of `pattern` if it matches `c`, and otherwise 0.
std::size_t match_glob_token(std::string_view pattern, char c) {
    const std::size_t close = pattern.starts_with('[') ? pattern.find(']', 2) : std::string_view::npos;
    if (close == std::string_view::npos)
        return !pattern.empty() && (pattern[0] == '?' || pattern[0] == c) ? 1 : 0;
    const bool negated = pattern[1] == '!';
    bool listed = false;
    for (std::size_t i = negated ? 2 : 1; i < close; ++i) {
        const char first = pattern[i];
        i += i + 2 < close && pattern[i + 1] == '-' ? 2 : 0;
        listed |= c >= first && c <= pattern[i];
    }
    return listed != negated ? close + 1 : 0;
}

bool matches_glob(std::string_view pattern, std::string_view name) {
    std::optional<std::pair<std::string_view, std::string_view>> after_star;
    while (!name.empty()) {
        if (pattern.starts_with('*')) {
            pattern.remove_prefix(1);
            after_star = {pattern, name};
        } else if (const std::size_t step = match_glob_token(pattern, name[0])) {
            pattern.remove_prefix(step);
            name.remove_prefix(1);
        } else if (after_star) {
            after_star->second.remove_prefix(1);
            std::tie(pattern, name) = *after_star;
        } else {
            return false;
        }
    }
    return pattern.find_first_not_of('*') == std::string_view::npos;
}

} // namespace

Result<> RuleSet::add(const Map& rule_map, std::string filter, const Limits& limits) {
    format::OperationBudget budget(limits);
    if (!budget.charge(byte_count_))
        return make_error(ErrorCode::LimitExceeded, budget.format_memory_error(), {rule_map.path});
    return rules::compile_rule_map(rule_map, budget).transform([&](rules::RuleMap compiled) {
        byte_count_ += compiled.byte_count;
        entries_.push_back({std::make_shared<rules::RuleMap>(std::move(compiled)), to_lower_case(filter)});
        return Success{};
    });
}

std::size_t RuleSet::size() const {
    std::size_t count = 0;
    for (const Entry& entry : entries_)
        count += entry.rules->rules.size();
    return count;
}

Result<IntRect> RuleSet::apply(Map& map, const AutomapOptions& options) const {
    return run(map, nullptr, options);
}

Result<IntRect> RuleSet::apply_around(Map& map, const EditedCells& edit,
                                      const AutomapOptions& options) const {
    return run(map, &edit, options);
}

Result<IntRect> RuleSet::run(Map& map, const EditedCells* edit, const AutomapOptions& options) const {
    const IntRect writable = map.layout.valid_cells();
    IntRect area = intersection(edit ? edit->area : cell_bounds(map), writable);
    format::OperationBudget budget(options.limits);
    std::optional<std::string> limit_error;

    const std::string file_name = to_lower_case(get_file_name(map.path));
    // The name is copied because it may be that of a layer, and layers move when one is added.
    const std::string edited_layer(edit ? edit->layer : std::string_view{});
    std::vector<std::string_view> touched{edited_layer};
    const auto is_touched = [&](std::string_view name) { return std::ranges::contains(touched, name); };
    std::vector<LayerId> added;
    IntRect written;
    for (std::size_t i = 0; i < entries_.size() && !area.empty() && !limit_error; ++i) {
        const rules::RuleMap& rule_map = *entries_[i].rules;
        if (!matches_glob(entries_[i].filter, file_name) ||
            (!edited_layer.empty() && std::ranges::none_of(rule_map.inputs, is_touched)))
            continue;
        rules::RulePass pass(rule_map, map, intersection(area.grown(rule_map.options.radius), writable),
                             edit ? rules::Scope::AroundEdit : rules::Scope::WholeMap, budget);
        limit_error = pass.run(rules::CellRandom(options.seed).derive(i));
        rules::RuleOutput& output = pass.output();
        output.finish(added, touched);
        written = united(written, output.written());
        area = united(area, written);
    }
    for (const LayerId id : added)
        if (const Layer* layer = map.find_layer(id); layer->tiles() && layer->tiles()->bounds().empty())
            map.remove_layer(*layer);
    if (limit_error)
        return make_error(ErrorCode::LimitExceeded, *limit_error, {map.path});
    return written;
}

} // namespace tz
