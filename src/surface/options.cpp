#include <terrazzo/surface/options.hpp>

namespace tz {

std::vector<std::size_t> find_unmatched_rules(const Map& map, const CollisionOptions& options) {
    std::vector<std::size_t> indices;
    for (std::size_t index = 0; index < options.rules.size(); ++index) {
        const std::string& name = options.rules[index].layers.name;
        bool is_matched = name.empty();
        for_each_layer(map.layers,
                       [&](const Layer& layer, const LayerStyle&) { is_matched |= layer.name == name; });
        if (!is_matched)
            indices.push_back(index);
    }
    return indices;
}

} // namespace tz
