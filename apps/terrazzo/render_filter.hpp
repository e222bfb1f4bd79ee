#pragma once

#include <terrazzo/model/map.hpp>

namespace tz::cli {

/// Selects by case-insensitive name. `hide` takes precedence over `show`, and an empty `show` selects
/// everything.
struct NameFilter {
    std::vector<std::string> hide;
    std::vector<std::string> show;
};

/// The layers and objects that `terrazzo render` omits.
struct RenderFilter {
    NameFilter layers;
    NameFilter objects;
    bool ignore_visibility = false;
    bool hide_tile_layers = false;
    bool hide_object_layers = false;
    bool hide_image_layers = false;

    /// Sets the visibility of the map's layers and objects.
    void apply_to(Map& map) const;
};

/// Compares case-insensitively, like the filter.
bool has_layer_named(const Map& map, const std::string& name);

} // namespace tz::cli
