#pragma once

#include "path/search/cost_bound.hpp"
#include "path/search/steps.hpp"

#include <terrazzo/path/pathfinder.hpp>

#include <memory>

namespace tz::path {

/// A resumable A* search by single steps, for any topology and any costs. With landmarks it runs from both
/// ends, on the average of the two bounds (Ikeda and others, 1994). The members are those of `Search`.
class StepSearch {
public:
    void reserve(const AgentGrid& grid);
    void start(const AgentGrid& grid, const Landmarks& landmarks, Point start, Point goal,
               const CostAdjustment& adjust);
    PathStatus run(std::size_t max_node_count, const CostAdjustment& adjust);
    double extract_path(std::vector<Point>& cells) const;
    std::size_t get_effort() const { return trees_[0].visited.size() + trees_[1].visited.size(); }

private:
    static constexpr std::size_t max_batch_size = 32;

    /// Unlike a plain byte it aliases nothing.
    enum class StepIndex : std::uint8_t {};
    struct Arrival {
        StepIndex step;  ///< From the cell's parent to the cell.
        bool is_pending; ///< The cell's cost has improved since it was last expanded.
    };

    /// The shortest-path tree of one direction.
    struct Tree {
        std::size_t root = 0;
        BucketQueue queue;
        double min_key = 0;       ///< A lower bound of the keys of the cells that are not yet expanded.
        std::size_t capacity = 0; ///< Of `costs` and `arrivals`, which are indexed by cell.
        /// Within the initialized range, `impassable` unless the cell is in `visited`.
        std::unique_ptr<double[]> costs;     // NOLINT(modernize-avoid-c-arrays): a vector would initialize it
        std::unique_ptr<Arrival[]> arrivals; // NOLINT(modernize-avoid-c-arrays)
        std::size_t initialized_begin = 0;
        std::size_t initialized_end = 0;
        std::vector<std::uint32_t> visited; ///< A cell is listed once for each improvement.

        void clear(std::size_t cell_count);
        /// Extends the initialized range to `margin` cells around `index`, so that a short first search
        /// touches little memory.
        void initialize_around(std::size_t index, std::size_t margin);
        void add_root(std::size_t index, double key, double bucket_width);
    };

    /// Returns the amount that a forward key adds to the cost of the cell at `index`, and a backward key
    /// subtracts.
    double compute_potential(std::size_t index) const;
    /// Expands up to `max_cell_count` cells stage by stage, so that the processor overlaps their cache
    /// misses.
    /// Returns false if the search has finished.
    template <Direction SearchDirection>
    bool advance(std::size_t max_cell_count, const CostAdjustment& adjust);
    /// Lowers the costs of the neighbors of the cell at `index`, and stores the indices of those that improve
    /// at `output`. Returns their end.
    template <Direction SearchDirection>
    std::uint32_t* relax_neighbors(std::size_t index, const CostAdjustment& adjust, std::uint32_t* output);
    /// Queues the cells at `indices`, and updates the cheapest known path.
    template <Direction SearchDirection>
    void enqueue(std::span<const std::uint32_t> indices);
    /// Appends the ancestors of `meeting_index_` in `tree`, in the grid's coordinates.
    void append_ancestors(const Tree& tree, std::vector<Point>& cells) const;

    const AgentGrid* grid_ = nullptr;
    CostBound<Direction::Forward> bound_to_goal_;
    CostBound<Direction::Backward> bound_from_start_;
    StepLayout layout_;
    std::size_t max_stride_ = 0;
    bool is_bidirectional_ = false;
    bool uses_distances_ = true;    ///< If false, the potential comes from the landmarks alone.
    std::array<Tree, 2> trees_;     ///< By `Direction`. In a forward search the second is only its root.
    std::size_t meeting_index_ = 0; ///< Joins the two trees on the cheapest known path.
    double best_cost_ = impassable;
    std::array<BucketQueue::Entry, max_batch_size> batch_;
    std::array<double, 8 * max_batch_size> keys_{};
};

} // namespace tz::path
