#pragma once

/// The fields and items of a map as text, for reports. Different values give different text.

#include "level/merge/map_diff.hpp"

namespace tz::level {

/// The names from an item down to one of its fields, properties or class members, as in a `Patch`.
using FieldPath = std::vector<std::string>;

/// Returns the path of each value that `patches` set or remove, except those that only describe storage.
std::vector<FieldPath> list_changed_fields(const std::vector<Patch>& patches);

std::string format_field_path(const FieldPath& path);

/// Returns "none" if `item` has no such property or tile. `T` is `Map`, `Layer`, `Object` or `Tileset`.
template <class T>
std::string format_field(const T& item, const FieldPath& path);

std::string format_cell(const Map& map, Cell cell);

/// Each returns the value of `MapChange::item`. A null `layer` stands for the top level of the map.
std::string describe_item(const Map& map, const Layer* layer);
std::string describe_item(const Object& object);
std::string describe_item(const Tileset& tileset);

} // namespace tz::level
