#pragma once

#include "path/search/landmarks.hpp"

namespace tz::path {

/// A consistent lower bound of the cost from any local cell to an endpoint if `SearchDirection` is `Forward`,
/// and otherwise from the endpoint to the cell.
template <Direction SearchDirection>
class CostBound {
public:
    CostBound() = default;
    CostBound(const AgentGrid& grid, const Landmarks& landmarks, Point endpoint)
        : landmark_bound_(landmarks.make_estimator(endpoint, SearchDirection)), topology_(&grid.topology()),
          axial_endpoint_(topology_->to_axial(endpoint)), min_cost_(grid.terrain().min_cost()) {}

    double estimate_by_distance(Point cell) const {
        return topology_->get_path_length(topology_->to_axial(cell) - axial_endpoint_) * min_cost_;
    }
    double estimate_by_landmarks(std::size_t index) const {
        return landmark_bound_.estimate<SearchDirection>(index);
    }
    /// `index` is that of `cell` in the window.
    double estimate(Point cell, std::size_t index) const {
        return std::max(estimate_by_distance(cell), has_landmarks() ? estimate_by_landmarks(index) : 0);
    }
    void prefetch(std::size_t index) const { landmark_bound_.prefetch(index); }
    bool has_landmarks() const { return landmark_bound_.has_landmarks(); }

private:
    Landmarks::Estimator landmark_bound_;
    const GridTopology* topology_ = nullptr;
    Point axial_endpoint_;
    double min_cost_ = 1;
};

} // namespace tz::path
