#include "draw/tile_batch.hpp"

#include <terrazzo/draw/for_each_quad.hpp>

#include <bit>

namespace tz::draw {
namespace {

class TileBatchBuilder {
public:
    TileBatchBuilder(Batch& batch, const LayerDrawState& state, const BatchOptions& options)
        : batch_(batch), state_(state), options_(options), grid_(batch.appearances.grid()) {}

    void add_cells(const DrawCells& cells, bool may_repeat) {
        const Vec2 anchor_to_center = grid_.center({}) - grid_.anchor({});
        const bool needs_position =
            may_repeat || options_.sorting == Sorting::ByStructure || !state_.faded_regions.empty();
        for_each_cell(cells, [&](Cell cell, Vec2 anchor) {
            const Point position = needs_position ? grid_.cell_at(anchor + anchor_to_center) : Point{};
            if (may_repeat) {
                if (added_cells_.find(to_hash_key(position)) != HashIndex::npos)
                    return;
                added_cells_.set(to_hash_key(position), 0);
            }
            const std::uint32_t appearance = find_or_add_appearance(cell, get_opacity(position));
            const double sort_key = options_.sorting == Sorting::ByStructure
                                        ? get_structure_key(cells, position)
                                        : anchor.y + key_offsets_[appearance];
            keyed_.push_back({sort_key, {anchor, appearance}});
        });
    }

    void finish() {
        if (options_.sorting != Sorting::AsInTiled &&
            !std::ranges::is_sorted(keyed_, {}, &KeyedInstance::sort_key))
            std::ranges::stable_sort(keyed_, {}, &KeyedInstance::sort_key);
        batch_.sort_keys.resize(keyed_.size());
        batch_.instances.resize(keyed_.size());
        std::ranges::transform(keyed_, batch_.sort_keys.begin(), &KeyedInstance::sort_key);
        std::ranges::transform(keyed_, batch_.instances.begin(), &KeyedInstance::instance);
    }

private:
    struct KeyedInstance {
        double sort_key;
        QuadInstance instance;
    };

    float get_opacity(Point position) const {
        float opacity = 1;
        for (const FadedRegion& region : state_.faded_regions)
            opacity *= region.cells.contains(position) ? region.opacity : 1;
        return opacity;
    }

    std::uint32_t find_or_add_appearance(Cell cell, float opacity) {
        const std::uint64_t key = to_hash_key({std::bit_cast<int>(cell), std::bit_cast<int>(opacity)});
        if (const std::uint32_t cached = appearance_by_cell_.find(key); cached != HashIndex::npos)
            return cached;
        const TileRef& tile = state_.map->tile(cell);
        const std::uint32_t appearance = batch_.appearances.add(tile, compute_relative_box(grid_, tile),
                                                                cell.flips(), opacity, *options_.animations);
        const bool sorts_by_center =
            grid_.is_staggered() || grid_.layout().orientation == Orientation::Isometric;
        key_offsets_.push_back((sorts_by_center ? grid_.center({}).y - grid_.anchor({}).y : 0) +
                               get_sort_offset(properties_of(tile, state_.map->project.get())));
        appearance_by_cell_.set(key, appearance);
        return appearance;
    }

    /// Returns the greatest sort key among the cells that are connected to `start`, which is not empty.
    double get_structure_key(const DrawCells& cells, Point start) {
        if (const std::uint32_t known = structure_by_cell_.find(to_hash_key(start)); known != HashIndex::npos)
            return structure_keys_[known];
        const IntRect limit = cells.cells.grown(max_structure_side);
        const auto structure = static_cast<std::uint32_t>(structure_keys_.size());
        double max_key = -std::numeric_limits<double>::infinity();
        structure_by_cell_.set(to_hash_key(start), structure);
        for (std::vector<Point> pending{start}; !pending.empty();) {
            const Point position = pending.back();
            pending.pop_back();
            const std::uint32_t appearance = find_or_add_appearance(cells.layer->at(position), 1);
            max_key = std::max(max_key, cells.get_anchor(position).y + key_offsets_[appearance]);
            for (const Point neighbor : grid_.neighbors(position))
                if (limit.contains(neighbor) && !cells.layer->at(neighbor).empty() &&
                    structure_by_cell_.find(to_hash_key(neighbor)) == HashIndex::npos) {
                    structure_by_cell_.set(to_hash_key(neighbor), structure);
                    pending.push_back(neighbor);
                }
        }
        return structure_keys_.emplace_back(max_key);
    }

    Batch& batch_;
    const LayerDrawState& state_;
    const BatchOptions& options_;
    const Grid& grid_;
    std::vector<KeyedInstance> keyed_;
    std::vector<double> key_offsets_; ///< From a cell's anchor to its sort key, by appearance.
    HashIndex appearance_by_cell_;
    HashIndex added_cells_;
    HashIndex structure_by_cell_;
    std::vector<double> structure_keys_;
};

} // namespace

DrawCells find_visible_cells(const Rect& area, const TileLayer& layer, const TileAppearanceTable& palette,
                             const AnchorShifts& shifts) {
    constexpr double max_shift = 2;
    return DrawCells{.layer = &layer,
                     .appearances = &palette,
                     .tile_bounds = palette.bounds().grown(shifts == AnchorShifts{} ? 0 : max_shift),
                     .anchor_shifts = shifts}
        .select_area(area);
}

void fill_tile_batch(Batch& batch, std::span<const DrawCells> areas, const LayerDrawState& state,
                     const BatchOptions& options) {
    TileBatchBuilder builder(batch, state, options);
    for (const DrawCells& cells : areas)
        builder.add_cells(cells, areas.size() > 1);
    builder.finish();
}

} // namespace tz::draw
