/// String pulling. Each corner of the polyline is dropped if its neighbors see each other, and is otherwise
/// replaced by the convex hull of the obstacles inside its triangle, until nothing changes. Every new segment
/// is tested, so the result is as safe as the path that it started from.

#include "path/smoothing.hpp"

#include "path/search/search.hpp"

#include <terrazzo/grid/outline.hpp>

namespace tz::path {
namespace {

constexpr int block_side_in_cells = 4;
constexpr int max_pass_count = 64;
constexpr std::size_t max_shortcut_span = 6;
/// In pixels.
constexpr double min_length_gain = 1e-6;

struct Triangle {
    std::array<Vec2, 3> vertices;
    double orientation = cross(vertices[1] - vertices[0], vertices[2] - vertices[0]) < 0 ? -1 : 1;

    /// The margin admits the corner of an inflated cell that a diagonal step passes exactly.
    bool contains(Vec2 point) const {
        for (std::size_t i = 0; i < vertices.size(); ++i) {
            const Vec2 edge = vertices[(i + 1) % vertices.size()] - vertices[i];
            if (orientation * cross(edge, point - vertices[i]) <
                -2 * min_half_size * (std::abs(edge.x) + std::abs(edge.y)))
                return false;
        }
        return true;
    }
};

/// True if a line through two of `points` has `box` strictly on one side and no point on that side.
bool is_separated(std::span<const Vec2> points, const Rect& box) {
    for (std::size_t i = 0; i < points.size(); ++i) {
        const Vec2 edge = points[(i + 1) % points.size()] - points[i];
        const double extent = (std::abs(edge.y) * box.width + std::abs(edge.x) * box.height) / 2;
        const double box_side = cross(edge, box.center() - points[i]);
        if (std::abs(box_side) > extent &&
            box_side * cross(edge, points[(i + 2) % points.size()] - points[i]) <= 0)
            return true;
    }
    return false;
}

} // namespace

PathSmoother::PathSmoother(const AgentGrid& grid, const CostAdjustment& adjust)
    : grid_(grid), adjust_(adjust),
      block_size_(to_vec2(grid.topology().grid().cell_size()) * block_side_in_cells),
      footprint_clearance_(get_half_size({})) {
    grid.shape().for_each_footprint_cell({}, 1, [&](Point cell) {
        const Vec2 offset = grid.topology().grid().center(cell) - grid.shape().get_position({});
        footprint_clearance_ = {std::max(footprint_clearance_.x, std::abs(offset.x)),
                                std::max(footprint_clearance_.y, std::abs(offset.y))};
    });
    cell_clearance_ = {std::max(footprint_clearance_.x, grid.shape().half_size().x),
                       std::max(footprint_clearance_.y, grid.shape().half_size().y)};
}

/// Ignores colliders, whose exact shapes are obstacles instead.
double PathSmoother::get_cell_cost(Point cell) const {
    const Terrain& terrain = grid_.terrain();
    const Point local = cell - terrain.window().position();
    if (!terrain.window().contains(cell) || !terrain.passable().test(local) || terrain.occupied().test(local))
        return impassable;
    const BitBoard& adjustable = grid_.has_large_footprint() ? grid_.free_cells() : grid_.open();
    return terrain.get_adjusted_cost(local, adjustable.test(local) ? adjust_ : CostAdjustment());
}

const std::vector<PathSmoother::WeightedObstacle>& PathSmoother::load_block(Point block) {
    const auto [entry, is_new] = blocks_.try_emplace(to_hash_key(block));
    std::vector<WeightedObstacle>& obstacles = entry->second;
    if (!is_new)
        return obstacles;
    const Terrain& terrain = grid_.terrain();
    const Grid& grid = grid_.topology().grid();
    const Vec2 corner = to_vec2(block) * block_size_;
    const Rect area = Rect::from_corners(corner - cell_clearance_, corner + block_size_ + cell_clearance_);
    scratch_parts_.clear();
    for (const MapReader& map : terrain.maps())
        collect_obstacles(map, area, grid_.shape().agent(), FullCells::Include, scratch_parts_);
    collect_blocked_areas(terrain, area, scratch_parts_);
    for (const SolidPart& part : scratch_parts_)
        obstacles.push_back({{part, grid_.shape().half_size()}, impassable, {}});
    for_each_point(intersection(grid.cells_touching(area), terrain.window().grown(2)), [&](Point cell) {
        if (const double cost = get_cell_cost(cell); cost > terrain.min_cost())
            obstacles.push_back(
                {{make_cell_part(grid, cell), cost == impassable ? cell_clearance_ : footprint_clearance_},
                 cost,
                 cell});
    });
    return obstacles;
}

template <class Visit>
bool PathSmoother::for_each_obstacle(std::span<const Vec2> points, Visit&& visit) {
    const Rect bounds = compute_bounds(points);
    const Point first{floor_to_int(bounds.x / block_size_.x), floor_to_int(bounds.y / block_size_.y)};
    const Point last{floor_to_int(bounds.right() / block_size_.x),
                     floor_to_int(bounds.bottom() / block_size_.y)};
    const auto is_relevant = [&](const WeightedObstacle& entry) {
        return !entry.cell || (!ignores_cells_ && entry.cost > max_cost_ && entry.cell != start_cell_);
    };
    bool is_running = true;
    for_each_point(IntRect::from_edges(first.x, first.y, last.x + 1, last.y + 1), [&](Point block) {
        const Vec2 corner = to_vec2(block) * block_size_;
        if (is_running &&
            !is_separated(points, Rect::from_corners(corner, corner + block_size_).grown(min_half_size)))
            is_running = std::ranges::all_of(load_block(block), [&](const WeightedObstacle& entry) {
                return !is_relevant(entry) || visit(entry.obstacle);
            });
    });
    return is_running;
}

bool PathSmoother::is_clear(Vec2 start, Vec2 end) {
    return for_each_obstacle(std::array{start, end},
                             [&](const Obstacle& obstacle) { return !obstacle.blocks(start, end); });
}

bool PathSmoother::is_clear_of_colliders(Vec2 start, Vec2 end) {
    ignores_cells_ = true;
    const bool result = is_clear(start, end);
    ignores_cells_ = false;
    return result;
}

bool PathSmoother::overlaps_collider(Vec2 position) {
    return !is_clear_of_colliders(position, position);
}

std::optional<Vec2> PathSmoother::find_exit_point(Vec2 start) {
    // The mover may leave a shape inside a collider by a rounding error, which these offsets exceed.
    constexpr double offset = 1e-4;
    const auto is_connected = [&](Vec2 point) {
        return find_connected_cell(point, Endpoint::Start).has_value();
    };
    std::optional<Vec2> free_start;
    for (const Vec2 direction :
         {Vec2{}, {1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}})
        if (!free_start && !overlaps_collider(start + direction * offset))
            free_start = start + direction * offset;
    if (!free_start || is_connected(*free_start))
        return free_start;

    const Rect area = Rect::from_corners(start - block_size_ / 2, start + block_size_ / 2);
    std::vector<Vec2> vertices;
    for_each_obstacle(area.corners(), [&](const Obstacle& obstacle) {
        obstacle.append_vertices(vertices);
        return true;
    });
    std::ranges::stable_sort(vertices, {}, [&](Vec2 vertex) { return length(vertex - start); });
    const auto found = std::ranges::find_if(vertices, [&](Vec2 vertex) {
        return area.contains(vertex) && is_clear_of_colliders(*free_start, vertex) && is_connected(vertex);
    });
    return found == vertices.end() ? std::nullopt : std::optional(*found);
}

/// True if `position` is on passable terrain and, in a world, the agent's box there is within the maps.
bool PathSmoother::is_valid_goal(Vec2 position) const {
    const Terrain& terrain = grid_.terrain();
    const auto test_cell_at = [&](const BitBoard& board, Vec2 point) {
        const Point cell = grid_.topology().grid().cell_at(point);
        return terrain.window().contains(cell) && board.test(cell - terrain.window().position());
    };
    const Vec2 half_size = grid_.shape().half_size() - get_half_size({});
    return test_cell_at(terrain.passable(), position) &&
           (terrain.origin() == GridOrigin::Map ||
            std::ranges::all_of(Rect::from_corners(position - half_size, position + half_size).corners(),
                                [&](Vec2 corner) { return test_cell_at(terrain.covered(), corner); }));
}

std::optional<Point> PathSmoother::find_connected_cell(Vec2 position, Endpoint endpoint) {
    if (endpoint == Endpoint::Goal && !is_valid_goal(position))
        return {};
    const Grid& grid = grid_.topology().grid();
    const AgentShape& shape = grid_.shape();
    const IntRect& window = grid_.terrain().window();
    const Point center = grid.cell_at(position - shape.get_position({}) + grid.center({}));
    // The position's own cell counts even if it is occupied: a path may start there, but cannot end there.
    const auto is_usable = [&](Point cell) {
        return (cell == center ? grid_.static_open() : grid_.open()).test(cell - window.position());
    };
    std::vector<Point> candidates;
    for_each_point(
        intersection(IntRect{center.x, center.y, 1, 1}.grown(grid_.topology().get_cell_radius(2)), window),
        [&](Point cell) {
            if (is_usable(cell))
                candidates.push_back(cell);
        });
    std::ranges::stable_sort(candidates, {}, [&](Point cell) {
        return cell == center ? 0 : length(shape.get_position(cell) - position);
    });
    const auto found = std::ranges::find_if(candidates, [&](Point cell) {
        return endpoint == Endpoint::Goal ? is_clear_of_colliders(shape.get_position(cell), position)
                                          : is_clear_of_colliders(position, shape.get_position(cell));
    });
    return found == candidates.end() ? std::nullopt : std::optional(*found);
}

/// Appends the vertices of a shorter route from `start` to `end` on the same side of each obstacle as
/// `corner`. Returns false, and appends nothing, if there is none.
bool PathSmoother::wrap_corner(Vec2 start, Vec2 corner, Vec2 end, std::vector<Vec2>& output) {
    const Triangle triangle{{start, corner, end}};
    scratch_vertices_.clear();
    for_each_obstacle(triangle.vertices, [&](const Obstacle& obstacle) {
        if (obstacle.blocks(start, end) || triangle.contains(obstacle.bounds().center()))
            obstacle.append_vertices(scratch_vertices_);
        return true;
    });
    std::erase_if(scratch_vertices_, [&](Vec2 vertex) { return !triangle.contains(vertex); });

    // Gift wrapping, on the side of `corner`.
    const std::size_t first = output.size();
    double gain = length(corner - start) + length(end - corner);
    for (Vec2 current = start; current != end;) {
        Vec2 next = end;
        for (const Vec2 vertex : scratch_vertices_) {
            const double side =
                triangle.orientation * cross(vertex - current, next - current) / length(next - current);
            const double advance = dot(vertex - current, next - current) / length(next - current);
            if (length(vertex - current) > min_length_gain &&
                (side > 1e-9 || (side >= -1e-9 && next != end && advance > length(next - current))))
                next = vertex;
        }
        gain -= length(next - current);
        if (gain <= min_length_gain || !is_clear(current, next)) {
            output.resize(first);
            return false;
        }
        if (current = next; next != end)
            output.push_back(next);
    }
    return true;
}

void PathSmoother::tighten(std::vector<Vec2>& points) {
    std::vector<Vec2> output;
    bool has_changed = true;
    for (int pass = 0; pass < max_pass_count && has_changed && points.size() > 2; ++pass) {
        has_changed = false;
        output.assign(1, points.front());
        for (std::size_t i = 1; i + 1 < points.size(); ++i) {
            if (is_clear(output.back(), points[i + 1]) ||
                wrap_corner(output.back(), points[i], points[i + 1], output))
                has_changed = true;
            else
                output.push_back(points[i]);
        }
        output.push_back(points.back());
        points.swap(output);
    }
}

/// Skips runs of several corners, which may pass an obstacle on its other side.
void PathSmoother::take_shortcuts(std::vector<Vec2>& points) {
    for (std::size_t i = 0; i + 3 < points.size(); ++i)
        for (std::size_t j = std::min(i + max_shortcut_span, points.size() - 1); j > i + 2; --j)
            if (is_clear(points[i], points[j])) {
                points.erase(points.begin() + static_cast<std::ptrdiff_t>(i + 1),
                             points.begin() + static_cast<std::ptrdiff_t>(j));
                break;
            }
}

void PathSmoother::smooth(Vec2 start, std::span<const Point> cells, Vec2 goal, std::vector<Vec2>& waypoints) {
    start_cell_ = cells.front();
    const auto get_path_cost = [&](std::size_t index) {
        double cost = 0;
        grid_.shape().for_each_footprint_cell(
            cells[index], 1, [&](Point cell) { cost = std::max(cost, get_cell_cost(cell)); });
        return cost == impassable ? grid_.terrain().min_cost() : cost;
    };
    const auto get_step_cost = [&](std::size_t index) {
        return std::max(get_path_cost(index), get_path_cost(std::min(index + 1, cells.size() - 1)));
    };
    const auto append = [](std::vector<Vec2>& points, Vec2 point) {
        if (points.size() > 1 && cross(points.back() - points.end()[-2], point - points.back()) == 0 &&
            dot(points.back() - points.end()[-2], point - points.back()) > 0)
            points.back() = point;
        else if (point != points.back())
            points.push_back(point);
    };
    // Each run of steps with the same cost is smoothed separately, and stays out of cells that cost more.
    waypoints.assign(1, start);
    std::vector<Vec2> run;
    std::size_t index = 0;
    do {
        max_cost_ = get_step_cost(index);
        run.assign(1, waypoints.back());
        append(run, grid_.shape().get_position(cells[index]));
        while (index + 1 < cells.size() && get_step_cost(index) == max_cost_)
            append(run, grid_.shape().get_position(cells[++index]));
        if (index + 1 == cells.size())
            append(run, goal);
        take_shortcuts(run);
        tighten(run);
        for (const Vec2 point : run)
            append(waypoints, point);
    } while (index + 1 < cells.size());
}

} // namespace tz::path
