#pragma once

#include "draw/shapes.hpp"

#include <terrazzo/draw/scene.hpp>

namespace tz::draw {

struct ObjectFilters {
    ObjectFilter game;  ///< Set by `Scene::hide_objects`.
    ObjectFilter owner; ///< Set by `Scene::set_owner_filter`.
};

/// The inputs of a batch other than its layer and area.
struct BatchOptions {
    const Animations* animations = nullptr;
    const ObjectFilters* filters = nullptr;
    Sorting sorting = Sorting::AsInTiled;
    ObjectKinds objects = ObjectKinds::All;
    DrawOrder order = DrawOrder::Index;
    AnchorShifts anchor_shifts{};
    std::uint64_t region_version = 0; ///< Changes whenever `LayerDrawState::faded_regions` does.

    friend bool operator==(const BatchOptions&, const BatchOptions&) = default;
};

/// The objects or y-sorted tiles of one layer that overlap `area`, in drawing order.
struct Batch {
    /// The `QuadInstance::quad` of a shape or text object.
    static constexpr std::uint32_t no_quad = UINT32_MAX;

    Rect area;
    TileAppearanceTable appearances;
    std::vector<QuadInstance> instances;
    std::vector<double> sort_keys; ///< By instance, ascending.
    std::vector<ObjectSlot> slots; ///< By instance. Empty for a tile layer.
    std::size_t shape_count = 0;   ///< The number of instances that have `no_quad`.

    /// Appends commands for the instances in [`first`, `end`).
    void append_commands(DrawList& list, const LayerDrawState& state, std::size_t first,
                         std::size_t end) const;
};

/// Returns the `ysort_offset` property in pixels, or 0 if it is absent or not finite.
double get_sort_offset(const PropertyView& properties);

/// Returns the box of `tile` relative to the anchor of its cell.
TileBox compute_relative_box(const Grid& grid, const TileRef& tile);
/// Returns the box of a tile object relative to its position.
TileBox compute_relative_box(const Grid& grid, const Object& object);

} // namespace tz::draw
