#pragma once

#include <terrazzo/model/property_view.hpp>

#include <functional>
#include <string>

namespace tz {

/// Selects the layers that meet every non-empty condition. Selecting a group selects its descendants.
/// Visibility is ignored.
struct LayerChoice {
    std::string name;
    std::string class_name;
    std::string property; ///< The layer has this property, and it is not `false`.
    std::function<bool(const Layer&)> predicate;

    /// Tests `layer` alone, ignoring its ancestors.
    bool matches(const Layer& layer, const Project* project) const {
        return (name.empty() || layer.name == name) &&
               (class_name.empty() || layer.class_name == class_name) &&
               (property.empty() || has_property(layer, project)) && (!predicate || predicate(layer));
    }

    /// Calls `visit(const Layer&, Vec2 offset)` in drawing order for each selected layer that is not a group.
    /// The offset includes those of its groups.
    template <class Visit>
    void for_each(const Map& map, Visit&& visit) const {
        traverse(map.layers, map.project.get(), false, {}, visit);
    }

private:
    bool has_property(const Layer& layer, const Project* project) const {
        const Value* value = properties_of(layer, project).find(property);
        return value && (!value->get_if<bool>() || *value->get_if<bool>());
    }

    template <class Visit>
    void traverse(const std::vector<Layer>& layers, const Project* project, bool in_selected_group,
                  Vec2 offset, Visit& visit) const {
        for (const Layer& layer : layers) {
            const bool selected = in_selected_group || matches(layer, project);
            if (const GroupLayer* group = layer.group())
                traverse(group->layers, project, selected, offset + layer.style.offset, visit);
            else if (selected)
                visit(layer, offset + layer.style.offset);
        }
    }
};

} // namespace tz
