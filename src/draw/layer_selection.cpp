#include "draw/layer_selection.hpp"

#include <terrazzo/model/property_view.hpp>

namespace tz::draw {

/// Tracks whether a traversal of the layers is inside a range.
class LayerSelection::RangeTracker {
public:
    using Side = LayerRange::Edge::Side;

    RangeTracker(const Map& map, const LayerRange& range)
        : range_(range), from_(resolve_edge(map, range.from)), to_(resolve_edge(map, range.to)),
          has_begun_(range.from.layer.empty()) {}

    void cross_edge(const Layer& layer, Side side) {
        has_begun_ = has_begun_ || (&layer == from_ && side == range_.from.side);
        has_ended_ = has_ended_ || (&layer == to_ && side == range_.to.side);
    }
    bool is_inside() const { return has_begun_ && !has_ended_; }

private:
    static const Layer* resolve_edge(const Map& map, const LayerRange::Edge& edge) {
        return edge.layer.empty() ? nullptr : map.find_layer(edge.layer);
    }

    LayerRange range_;
    const Layer* from_;
    const Layer* to_;
    bool has_begun_;
    bool has_ended_ = false;
};

LayerSettings& LayerSelection::get_settings(std::string_view layer_name, std::string_view setter_name) {
    const auto found = std::ranges::find(settings_, layer_name, &LayerSettings::name);
    return found != settings_.end() ? *found
                                    : settings_.emplace_back(LayerSettings{.name = std::string(layer_name),
                                                                           .setter_name = setter_name});
}

std::optional<std::size_t> LayerSelection::find_end_index(const Layer* layer) const {
    const auto found = std::ranges::find(end_indices_, layer, [](const auto& entry) { return entry.first; });
    return found != end_indices_.end() ? std::optional(found->second) : std::nullopt;
}

void LayerSelection::select(const Map& map, const DrawOptions& options) {
    for (LayerSettings& settings : settings_)
        settings.layer = map.find_layer(settings.name);
    layers_.clear();
    map_layer_count_ = 0;
    sorted_end_index_.reset();
    end_indices_.clear();
    RangeTracker range(map, options.layers);
    traverse(map.layers, {}, map.project.get(), options, range);
}

SelectedLayer LayerSelection::inherit(const Layer& layer, const SelectedLayer& parent,
                                      const Project* project) const {
    SelectedLayer selected{&layer, layer.style.combine_with(parent.style), parent.flash, parent.sorting,
                           parent.fading};
    if (!layer.properties.empty() || !layer.class_name.empty()) {
        const PropertyView properties = properties_of(layer, project);
        if (properties.get_or("ysort_structures", false))
            selected.sorting = Sorting::ByStructure;
        else if (!properties.get_or("ysort", parent.sorting != Sorting::AsInTiled))
            selected.sorting = Sorting::AsInTiled;
        else if (parent.sorting == Sorting::AsInTiled)
            selected.sorting = Sorting::ByY;
    }
    for (const LayerSettings& settings : settings_) {
        if (settings.layer != &layer)
            continue;
        selected.flash = settings.flash.a > 0 ? settings.flash : selected.flash;
        selected.sorting = settings.sorting.value_or(selected.sorting);
        selected.fading = settings.faded_regions.empty() ? selected.fading : &settings;
    }
    return selected;
}

void LayerSelection::traverse(const std::vector<Layer>& layers, const SelectedLayer& parent,
                              const Project* project, const DrawOptions& options, RangeTracker& range) {
    map_layer_count_ += layers.size();
    for (const Layer& layer : layers) {
        range.cross_edge(layer, RangeTracker::Side::Below);
        SelectedLayer selected = inherit(layer, parent, project);
        if (!options.y_sorting || layer.image())
            selected.sorting = Sorting::AsInTiled;
        if (const GroupLayer* group = layer.group()) {
            traverse(group->layers, selected, project, options, range);
        } else if (range.is_inside()) {
            if (selected.style.visible && selected.style.opacity > 0)
                layers_.push_back(selected);
            if (selected.sorting != Sorting::AsInTiled)
                sorted_end_index_ = layers_.size();
        }
        if (range.is_inside())
            end_indices_.emplace_back(&layer, layers_.size());
        range.cross_edge(layer, RangeTracker::Side::Above);
    }
}

} // namespace tz::draw
