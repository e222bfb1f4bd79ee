#pragma once

#include "draw/shapes.hpp"

#include <terrazzo/draw/scene.hpp>

namespace tz::draw {

/// The values that the game has set for one layer name.
struct LayerSettings {
    std::string name;
    Color flash = transparent;
    std::optional<Sorting> sorting;
    std::vector<FadedRegion> faded_regions;
    std::uint64_t region_version = 0; ///< Unique among the scene's settings, and new after each change.
    std::string_view setter_name;     ///< For the warning about a name that matches no layer.
    const Layer* layer = nullptr;     ///< Resolved for the current frame; null if the map has no such layer.
};

/// A layer with its style and settings, combined with those of its groups.
struct SelectedLayer {
    const Layer* layer = nullptr;
    LayerStyle style;
    Color flash = transparent;
    Sorting sorting = Sorting::AsInTiled;
    const LayerSettings* fading = nullptr; ///< The innermost settings that have faded regions, if any.
};

/// Selects the visible layers of a `LayerRange` for one frame, and splits them where sprites are drawn.
class LayerSelection {
public:
    LayerSettings& get_settings(std::string_view layer_name, std::string_view setter_name);
    std::span<const LayerSettings> settings() const { return settings_; }

    void select(const Map& map, const DrawOptions& options);
    /// Bottom first.
    std::span<const SelectedLayer> layers() const { return layers_; }
    /// The index in `layers` after the topmost y-sorted layer, even if that layer is hidden.
    std::optional<std::size_t> sorted_end_index() const { return sorted_end_index_; }
    /// Returns the index in `layers` after `layer` and its descendants, or nothing if it is outside the
    /// range.
    std::optional<std::size_t> find_end_index(const Layer* layer) const;
    /// The number of layers in the map, at any depth.
    std::size_t map_layer_count() const { return map_layer_count_; }

private:
    class RangeTracker;

    SelectedLayer inherit(const Layer& layer, const SelectedLayer& parent, const Project* project) const;
    void traverse(const std::vector<Layer>& layers, const SelectedLayer& parent, const Project* project,
                  const DrawOptions& options, RangeTracker& range);

    std::vector<LayerSettings> settings_;
    std::vector<SelectedLayer> layers_;
    std::size_t map_layer_count_ = 0;
    std::optional<std::size_t> sorted_end_index_;
    std::vector<std::pair<const Layer*, std::size_t>> end_indices_;
};

} // namespace tz::draw
