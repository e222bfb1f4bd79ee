#pragma once

#include "collide/build/collider_chunk.hpp"

#include <terrazzo/collide/geometry.hpp>

namespace tz::collide {

/// Appends the part of the union boundary of the polygons with `surface` that lies in the chunk.
/// `Outline::before` and `after` are searched up to `margin` beyond the chunk.
void trace_polygons(const ColliderChunk& collider_chunk, const Surface& surface, Vec2 margin,
                    std::vector<Outline>& outlines);
/// As `trace_polygons`, for polylines and the tops of platforms.
void trace_lines(const ColliderChunk& collider_chunk, const Surface& surface, Vec2 margin,
                 std::vector<Outline>& outlines);

/// Returns disjoint boxes with the same union as `boxes`.
std::vector<Aabb> merge_boxes(std::vector<Aabb> boxes);
/// Joins only boxes that have the same top and bottom.
std::vector<Aabb> merge_boxes_horizontally(std::vector<Aabb> boxes);

} // namespace tz::collide
