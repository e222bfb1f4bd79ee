#pragma once

#include <terrazzo/model/map.hpp>

#include <filesystem>
#include <vector>

namespace tz::bench {

/// A square map whose CSV layers are filled with random tiles.
Map make_cell_map(int side, int layer_count);
/// A map whose objects each have a name, a class and a property.
Map make_object_map(int object_count);

/// Saves maps of the structures that the conformance kit has few of, and returns their paths: 40 external
/// tilesets, a collection of 500 images, a `<tile>` element for each cell, and 100,000 objects in each
/// syntax.
std::vector<std::filesystem::path> save_generated_maps(const std::filesystem::path& directory);

} // namespace tz::bench
