#pragma once

/// Field-by-field differences, driven by the model's field lists so that no field can be omitted. They leave
/// out what `compute_diff` handles itself: ids, cells, and the lists of layers and objects.
/// `T` is `Map`, `Layer`, `Object`, `Tileset` or `Template`.

#include "level/merge/map_diff.hpp"

namespace tz::level {

class ReferenceEncoder;
class ReferenceResolver;

/// Returns one patch for each field of `edited` that differs from `base`. Two layers must be of one kind.
template <class T>
std::vector<Patch> diff_fields(const T& base, const T& edited, ReferenceEncoder& references);

/// Returns false if the patch is malformed, or refers to a tile that is missing. A field that holds a tile is
/// then unchanged.
template <class T>
bool apply_field_patch(const Patch& patch, T& target, ReferenceResolver& references);

bool has_equal_fields(const Tileset& a, const Tileset& b);

} // namespace tz::level
