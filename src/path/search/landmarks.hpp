#pragma once

#include "path/search/bucket_queue.hpp"
#include "path/search/steps.hpp"

namespace tz::path {

/// Whether a search follows steps or traces them back from the goal.
enum class Direction : std::uint8_t { Forward, Backward };

/// Lower bounds on path costs from the triangle inequality (Goldberg and Harrelson, 2005). Each field holds
/// fixed-point distances from or to one landmark. A field stays a valid bound when costs rise, so only a
/// decrease needs a repair, which propagates from the changed cells. Building and repairing are resumable,
/// and a field is not used meanwhile. Cells are local, and extra costs are ignored.
class Landmarks {
public:
    static constexpr int landmark_count = 8;
    using Distance = std::int32_t;
    struct alignas(landmark_count * sizeof(Distance)) Row {
        std::array<Distance, landmark_count> distances;
    };

    /// The bound for one endpoint. It is valid while `version` does not change.
    class Estimator {
    public:
        /// Returns a lower bound of the cost between the cell at `index` and the endpoint. `SearchDirection`
        /// is that of `make_estimator`. Requires `has_landmarks`.
        template <Direction SearchDirection>
        double estimate(std::size_t index) const {

            constexpr Distance sign = SearchDirection == Direction::Forward ? 1 : -1;
            const auto& from_landmarks = rows_[index << row_shift_].distances;
            const auto& to_landmarks = rows_[(index << row_shift_) + row_shift_].distances;
            Distance bound = 0;
#pragma GCC unroll 1 // GCC 16 does not vectorize the unrolled loop.
            for (int i = 0; i < landmark_count; ++i)
                bound = std::max(bound, std::max(sign * (endpoint_from_.distances[i] - from_landmarks[i]),
                                                 sign * (to_landmarks[i] - endpoint_to_.distances[i])));
            return bound * cost_per_unit_;
        }

        bool has_landmarks() const { return rows_ != nullptr; }
        void prefetch(std::size_t index) const {
            if (rows_)
                base::prefetch(rows_ + (index << row_shift_));
        }

    private:
        friend class Landmarks;
        const Row* rows_ = nullptr;
        std::size_t row_shift_ = 0;
        Row endpoint_from_{};
        Row endpoint_to_{};
        double cost_per_unit_ = 0;
    };

    explicit Landmarks(const AgentGrid& grid) : grid_(&grid) {}

    /// Changes when the fields are reallocated.
    std::uint64_t version() const { return version_; }
    bool is_allocated() const { return !rows_.empty(); }
    /// True if every field is built and repaired, or if they would exceed `max_index_bytes`.
    bool is_complete() const;
    /// `endpoint` is the goal of a forward search, or the start for a backward one.
    Estimator make_estimator(Point endpoint, Direction direction) const;
    /// Call after the grid has applied `changes`.
    void update(std::span<const CellChange> changes);
    /// Builds or repairs fields, in the component of `origin` if they are new. Returns the number of cells
    /// processed, which exceeds `max_cell_count` only by a batch or a pass over the window.
    std::size_t advance(std::size_t max_cell_count, Point origin);

private:
    static constexpr Distance max_distance = INT32_MAX;

    /// With uniform costs the distance to a landmark equals that from it, so one field serves both.
    std::size_t get_row_shift() const { return grid_->terrain().has_static_costs() ? 1 : 0; }
    int get_field_count() const { return landmark_count << row_shift_; }
    bool is_field_valid(int field) const;
    Distance& get_distance(int field, std::size_t index) {
        return rows_[(index << row_shift_) + (static_cast<std::size_t>(field) & row_shift_)]
            .distances[field >> row_shift_];
    }
    void allocate();
    void discard();
    std::size_t start_next_field(Point origin);
    Point select_farthest_cell(Point origin);
    void repair_locally(int field);
    /// Lowers the distances of the neighbors of the cell at `index`, and calls `on_improved(Distance,
    /// std::size_t index)` for each.
    template <class OnImproved>
    void relax_neighbors(int field, std::size_t index, OnImproved&& on_improved);
    std::size_t propagate(std::size_t max_cell_count);

    const AgentGrid* grid_;
    std::uint64_t version_ = 0;
    std::vector<Row> storage_;
    /// For each cell, the distances from the landmarks, and then any to them. It starts on a cache line.
    std::span<Row> rows_;
    std::size_t row_shift_ = 0;
    double units_per_cost_ = 1;
    StepLayout layout_;
    Point last_landmark_;
    int started_field_count_ = 0;
    std::optional<int> active_field_; ///< The field that `queue_` belongs to.
    BucketQueue queue_;
    /// By field: the cells whose neighbors may have too large a distance.
    std::array<std::vector<Point>, std::size_t{2} * landmark_count> dirty_cells_;
    bool has_dirty_cells_ = false;
};

} // namespace tz::path
