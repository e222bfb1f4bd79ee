#pragma once

#include <terrazzo/path/pathfinder.hpp>

#include <numbers>
#include <queue>

namespace tz::bench {

/// A* with the octile heuristic, and Dijkstra's algorithm, with a binary heap on flat arrays. It allocates
/// its arrays once and clears them with a generation number.
class TextbookSearch {
public:
    TextbookSearch(Size size, Pathfinder& costs)
        : size_(size), distance_(size.area()), parent_(size.area()), seen_(size.area()),
          closed_(size.area()) {
        for (int i = 0; i < size.area(); ++i)
            cost_.push_back(static_cast<float>(costs.cost_at(get_cell(i))));
    }

    void set_cost(Point cell, double cost) { cost_[get_index(cell)] = static_cast<float>(cost); }

    double find_path(Point start, Point goal) {
        goal_ = goal;
        if (!search<Mode::AStar>(start))
            return impassable;
        path_.clear();
        for (int i = get_index(goal); i >= 0; i = parent_[i])
            path_.push_back(get_cell(i));
        std::ranges::reverse(path_);
        return distance_[get_index(goal)];
    }

    /// Computes the cost from every cell to `goal`, and the next cell toward it.
    void compute_flow_field(Point goal) { search<Mode::Flow>(goal); }
    double get_distance(Point cell) const {
        return seen_[get_index(cell)] == generation_ ? distance_[get_index(cell)] : impassable;
    }

private:
    enum class Mode { AStar, Flow };
    using Entry = std::pair<double, int>;

    int get_index(Point cell) const { return cell.y * size_.width + cell.x; }
    Point get_cell(int index) const { return {index % size_.width, index / size_.width}; }
    bool is_open(Point cell) const {
        return IntRect{0, 0, size_.width, size_.height}.contains(cell) &&
               cost_[get_index(cell)] != impassable;
    }

    template <Mode SearchMode>
    bool search(Point root) {
        ++generation_;
        open_ = {};
        relax<SearchMode>(root, 0, -1);
        while (!open_.empty()) {
            const int current = open_.top().second;
            open_.pop();
            if (std::exchange(closed_[current], generation_) == generation_)
                continue;
            if (SearchMode == Mode::AStar && current == get_index(goal_))
                return true;
            expand<SearchMode>(current);
        }
        return false;
    }

    template <Mode SearchMode>
    void expand(int current) {
        static constexpr std::array<Point, 8> steps{
            {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {1, -1}, {-1, -1}}};
        const Point from = get_cell(current);
        for (const Point step : steps) {
            const Point to = from + step;
            const bool is_diagonal = step.x != 0 && step.y != 0;
            if (!is_open(to) || (is_diagonal && !(is_open({to.x, from.y}) && is_open({from.x, to.y}))))
                continue;
            const int next = get_index(to);
            const double distance = distance_[current] + cost_[SearchMode == Mode::AStar ? next : current] *
                                                             (is_diagonal ? std::numbers::sqrt2 : 1);
            if (seen_[next] != generation_ || (closed_[next] != generation_ && distance < distance_[next]))
                relax<SearchMode>(to, distance, current);
        }
    }

    template <Mode SearchMode>
    void relax(Point cell, double distance, int parent) {
        const int index = get_index(cell);
        seen_[index] = generation_;
        distance_[index] = distance;
        parent_[index] = parent;
        const int x = std::abs(goal_.x - cell.x);
        const int y = std::abs(goal_.y - cell.y);
        open_.emplace(SearchMode == Mode::AStar
                          ? distance + std::max(x, y) + (std::numbers::sqrt2 - 1) * std::min(x, y)
                          : distance,
                      index);
    }

    Size size_;
    Point goal_;
    std::vector<float> cost_;
    std::vector<double> distance_;
    std::vector<int> parent_;
    std::vector<int> seen_;
    std::vector<int> closed_;
    int generation_ = 0;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open_;
    std::vector<Point> path_;
};

} // namespace tz::bench
