#pragma once

#include "draw/shapes.hpp"

namespace tz::draw {

/// Adds the copies of an image layer that overlap `area`, in the layer's space.
void add_image_layer(DrawList& list, const LayerDrawState& state, const Rect& area);

} // namespace tz::draw
