#include "collide/query/sweep.hpp"

namespace tz::collide {
namespace {

constexpr int max_exit_steps = 1024;
constexpr std::size_t max_exit_count = 8;

/// Returns a distance along `direction` that takes `shape` out of `candidate`.
double compute_part_exit_distance(const Candidate& candidate, const QueryShape& shape, Vec2 direction) {
    double distance = HUGE_VAL;
    for_each_separating_axis(candidate, shape, [&](Vec2 normal, double gap) {
        if (const double rate = dot(normal, direction); rate > 0)
            distance = std::min(distance, -gap / rate);
        return true;
    });
    return distance;
}

/// Returns the distance along `direction` that takes `start` out of all solids, or some distance above
/// `limit`.
double compute_exit_distance(Sweeper& sweeper, const QueryShape& start, Vec2 direction, double limit) {
    double distance = 0;
    for (int i = 0; i < max_exit_steps && distance <= limit; ++i) {
        const QueryShape shape = start.moved(direction * distance);
        double step = 0;
        for (const Candidate& candidate : sweeper.find_obstacles(shape.bounds))
            if (candidate.kind == PartKind::Solid && penetrates(candidate, shape))
                step = std::max(step, compute_part_exit_distance(candidate, shape, direction));
        if (step == 0)
            return distance;
        distance += step;
    }
    return HUGE_VAL;
}

/// Returns whether `translation` would take `shape` through a solid other than those it starts in.
bool crosses_other_solid(Sweeper& sweeper, const QueryShape& shape, Vec2 translation) {
    // Clipping the corner of a neighboring part is harmless, so only the shape's center is swept.
    const Vec2 center = shape.bounds.center();
    const QueryShape probe{Aabb{center, center}.grown(8 * linear_tolerance)};
    return std::ranges::any_of(
        sweeper.find_obstacles(shape.bounds.swept(translation)), [&](const Candidate& candidate) {
            return candidate.kind == PartKind::Solid && !penetrates(candidate, shape) &&
                   find_entry(candidate, probe, translation, 0);
        });
}

void add_unique(std::vector<Vec2>& list, Vec2 item) {
    if (!std::ranges::contains(list, item))
        list.push_back(item);
}

} // namespace

/// Tries each separating direction by itself, and after each of the shortest exits from a single part: a
/// shape in the corner between a wall and a floor cannot leave either along the other.
std::optional<Vec2> find_depenetration(Sweeper& sweeper, const QueryShape& shape, double max_distance) {
    std::vector<Vec2> directions;
    std::vector<Vec2> exits{Vec2{}};
    for (const Candidate& candidate : sweeper.find_obstacles(shape.bounds))
        if (candidate.kind == PartKind::Solid && penetrates(candidate, shape))
            for_each_separating_axis(candidate, shape, [&](Vec2 normal, double gap) {
                add_unique(directions, normal);
                add_unique(exits, normal * -gap);
                return true;
            });
    if (directions.empty())
        return Vec2{};
    std::ranges::stable_sort(exits, {}, [](Vec2 exit) { return dot(exit, exit); });
    exits.resize(std::min(exits.size(), max_exit_count));
    std::optional<Vec2> best;
    double limit = max_distance + 2 * linear_tolerance;
    for (const Vec2 exit : exits)
        for (std::size_t i = 0; i < directions.size() && length(exit) < limit - linear_tolerance; ++i) {
            const double distance = compute_exit_distance(sweeper, shape.moved(exit), directions[i], limit);
            if (distance >= limit - linear_tolerance)
                continue;
            const Vec2 translation = exit + directions[i] * distance;
            if (length(translation) < limit - linear_tolerance &&
                !crosses_other_solid(sweeper, shape, translation)) {
                limit = length(translation);
                best = translation;
            }
        }
    return best;
}

} // namespace tz::collide
