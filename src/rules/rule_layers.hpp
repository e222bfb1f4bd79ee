#pragma once

/// The meaning of a rule map's layer names and option properties.

#include "rule_map.hpp"

namespace tz::rules {

struct InputLayer {
    const Layer* layer = nullptr;
    std::string index;
    std::size_t input = 0;
    bool negated = false;
    bool auto_empty = false;
    Flips ignored = Flips::None;
};

struct OutputLayer {
    const Layer* layer = nullptr;
    std::string index;
    std::size_t output = 0;
    std::optional<double> weight;
    Properties properties; ///< To copy onto the target.
};

struct OptionsArea {
    IntRect cells;
    const Properties* properties = nullptr;
};

struct RuleLayers {
    std::vector<InputLayer> inputs;
    std::vector<OutputLayer> outputs;
    std::vector<OptionsArea> areas;
    const Layer* regions = nullptr;
    const Layer* input_regions = nullptr;
    const Layer* output_regions = nullptr;

    /// An explicit input region selects the behavior of Tiled before 1.9.
    bool legacy() const { return regions || input_regions; }
    RuleOptions get_rule_options(const IntRect& rule_box, RuleOptions defaults) const;
};

/// Also fills in the options, inputs and outputs of `compiled`.
Result<RuleLayers> read_rule_layers(const Map& map, RuleMap& compiled);

std::string format_location(const Layer& layer);

/// Returns the index of `item` in `items`, and appends it if it is absent.
template <class T>
std::size_t find_or_append(std::vector<T>& items, const T& item) {
    const auto index = static_cast<std::size_t>(std::ranges::find(items, item) - items.begin());
    if (index == items.size())
        items.push_back(item);
    return index;
}

} // namespace tz::rules
