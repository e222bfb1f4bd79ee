/// Trapezoidal decomposition: the outline is split into horizontal bands at its vertices and
/// self-intersections, and each trapezoid is appended to the polygon above it while that stays convex. This
/// takes quadratic time, so a long outline is first split recursively at its median.

#include "collide/build/convex.hpp"

namespace tz::collide {
namespace {

struct BandEdge {
    Vec2 top;
    Vec2 bottom;

    double get_x_at(double y) const {
        return y == bottom.y ? bottom.x : top.x + (bottom.x - top.x) * (y - top.y) / (bottom.y - top.y);
    }
};

/// A polygon that grows downwards: its left and right boundaries, from the top.
struct MonotonePolygon {
    std::vector<Vec2> left;
    std::vector<Vec2> right;

    std::vector<Vec2> corners() const {
        std::vector<Vec2> points = right;
        const auto count_duplicate = [](Vec2 a, Vec2 b) { return b.x - a.x < linear_tolerance ? 1 : 0; };
        points.insert(points.end(), left.rbegin() + count_duplicate(left.back(), right.back()),
                      left.rend() - count_duplicate(left.front(), right.front()));
        return points;
    }
};

/// Appends `point` unless that would make the polygon concave. `outward` is 1 on the right and -1 on the
/// left.
bool extend_boundary(std::vector<Vec2>& boundary, Vec2 point, double outward) {
    const double convexity =
        (boundary.back().x - BandEdge{boundary[boundary.size() - 2], point}.get_x_at(boundary.back().y)) *
        outward;
    if (std::abs(convexity) < linear_tolerance / 100)
        boundary.back() = point;
    else if (convexity > 0)
        boundary.push_back(point);
    return boundary.back() == point;
}

bool try_append_trapezoid(MonotonePolygon& above, const MonotonePolygon& trapezoid) {
    if (length(above.left.back() - trapezoid.left[0]) > linear_tolerance ||
        length(above.right.back() - trapezoid.right[0]) > linear_tolerance ||
        trapezoid.right[0].x - trapezoid.left[0].x < linear_tolerance)
        return false;
    MonotonePolygon grown = above;
    if (!extend_boundary(grown.left, trapezoid.left[1], -1) ||
        !extend_boundary(grown.right, trapezoid.right[1], 1) || grown.corners().size() > 8)
        return false;
    above = std::move(grown);
    return true;
}

std::vector<double> compute_band_boundaries(std::span<const Vec2> outline) {
    std::vector<double> boundaries;
    for (std::size_t i = 0; i < outline.size(); ++i) {
        boundaries.push_back(outline[i].y);
        const Vec2 direction = outline[(i + 1) % outline.size()] - outline[i];
        for (std::size_t j = 0; j + 1 < i; ++j) {
            const Vec2 other = outline[j + 1] - outline[j];
            const double t = cross(outline[j] - outline[i], other) / cross(direction, other);
            const double u = cross(outline[j] - outline[i], direction) / cross(direction, other);
            if (t > 0 && t < 1 && u > 0 && u < 1)
                boundaries.push_back(outline[i].y + direction.y * t);
        }
    }
    std::ranges::sort(boundaries);
    boundaries.erase(std::unique(boundaries.begin(), boundaries.end(),
                                 [](double a, double b) { return b - a < linear_tolerance; }),
                     boundaries.end());
    return boundaries;
}

/// Returns the non-horizontal edges, with their endpoints snapped to `boundaries`.
std::vector<BandEdge> list_band_edges(std::span<const Vec2> outline, std::span<const double> boundaries) {
    const auto snap_to_boundary = [&](Vec2 p) {
        return Vec2{p.x, *(std::ranges::upper_bound(boundaries, p.y) - 1)};
    };
    std::vector<BandEdge> edges;
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const Vec2 from = snap_to_boundary(outline[i]);
        const Vec2 to = snap_to_boundary(outline[(i + 1) % outline.size()]);
        if (from.y != to.y)
            edges.push_back(from.y < to.y ? BandEdge{from, to} : BandEdge{to, from});
    }
    return edges;
}

std::vector<MonotonePolygon> list_trapezoids(std::span<const BandEdge> edges, double top, double bottom) {
    std::vector<BandEdge> clipped;
    for (const BandEdge& edge : edges)
        if (edge.top.y <= top && edge.bottom.y >= bottom)
            clipped.push_back({{edge.get_x_at(top), top}, {edge.get_x_at(bottom), bottom}});
    std::ranges::sort(clipped, {},
                      [](const BandEdge& edge) { return std::pair(edge.top.x + edge.bottom.x, edge.top.x); });
    std::vector<MonotonePolygon> trapezoids;
    for (std::size_t i = 1; i < clipped.size(); i += 2)
        if (clipped[i].top.x - clipped[i - 1].top.x >= linear_tolerance ||
            clipped[i].bottom.x - clipped[i - 1].bottom.x >= linear_tolerance)
            trapezoids.push_back(
                {{clipped[i - 1].top, clipped[i - 1].bottom}, {clipped[i].top, clipped[i].bottom}});
    return trapezoids;
}

/// Clips `outline` to each side of the median of its `axis` coordinates. The connecting edges along the
/// median enclose no area.
std::array<std::vector<Vec2>, 2> split_at_median(std::span<const Vec2> outline, double Vec2::* axis) {
    std::vector<double> coordinates(outline.size());
    std::ranges::transform(outline, coordinates.begin(), axis);
    const auto median = coordinates.begin() + std::ssize(coordinates) / 2;
    std::ranges::nth_element(coordinates, median);
    std::array<std::vector<Vec2>, 2> halves;
    Vec2 from = outline.back();
    for (const Vec2 to : outline) {
        if (std::min(from.*axis, to.*axis) < *median && std::max(from.*axis, to.*axis) > *median) {
            Vec2 crossing = from + (to - from) * ((*median - from.*axis) / (to.*axis - from.*axis));
            crossing.*axis = *median;
            for (std::vector<Vec2>& half : halves)
                half.push_back(crossing);
        }
        if (to.*axis <= *median)
            halves[0].push_back(to);
        if (to.*axis >= *median)
            halves[1].push_back(to);
        from = to;
    }
    return halves;
}

class ConvexDecomposer {
public:
    std::vector<Few<Vec2>> parts;

    explicit ConvexDecomposer(std::size_t point_count)
        : remaining_steps_(0x1p25 + 512.0 * static_cast<double>(point_count)) {}

    /// Returns false if the step budget is exhausted.
    bool decompose(std::span<const Vec2> outline) {
        constexpr std::size_t max_band_point_count = 64;
        if (outline.size() <= max_band_point_count)
            return decompose_into_bands(outline);
        const auto get_larger_size = [](const auto& halves) {
            return std::max(halves[0].size(), halves[1].size());
        };
        const auto x_halves = split_at_median(outline, &Vec2::x);
        const auto y_halves = split_at_median(outline, &Vec2::y);
        const auto& halves = get_larger_size(x_halves) < get_larger_size(y_halves) ? x_halves : y_halves;
        if (get_larger_size(halves) > outline.size() * 3 / 4)
            return decompose_into_bands(outline);
        return decompose(halves[0]) && decompose(halves[1]);
    }

private:
    bool charge_steps(std::size_t count, std::size_t times) {
        remaining_steps_ -= static_cast<double>(count) * static_cast<double>(times);
        return remaining_steps_ >= 0;
    }

    bool decompose_into_bands(std::span<const Vec2> outline) {
        if (!charge_steps(outline.size(), outline.size()))
            return false;
        const std::vector<double> boundaries = compute_band_boundaries(outline);
        const std::vector<BandEdge> edges = list_band_edges(outline, boundaries);
        if (!charge_steps(boundaries.size(), edges.size()))
            return false;
        std::vector<MonotonePolygon> open;
        for (std::size_t band = 1; band <= boundaries.size(); ++band) {
            std::vector<MonotonePolygon> below;
            if (band < boundaries.size())
                below = list_trapezoids(edges, boundaries[band - 1], boundaries[band]);
            // Both lists run from left to right.
            auto unmatched = below.begin();
            for (MonotonePolygon& above : open) {
                const auto next = std::find_if(unmatched, below.end(), [&](const MonotonePolygon& s) {
                    return try_append_trapezoid(above, s);
                });
                if (next != below.end()) {
                    *next = std::move(above);
                    unmatched = next + 1;
                    continue;
                }
                Few<Vec2>& part = parts.emplace_back();
                for (const Vec2 corner : above.corners())
                    part.push_back(corner);
            }
            open = std::move(below);
        }
        return true;
    }

    double remaining_steps_;
};

} // namespace

double twice_signed_area(std::span<const Vec2> points) {
    double area = 0;
    for (std::size_t i = 2; i < points.size(); ++i)
        area += cross(points[i - 1] - points[0], points[i] - points[0]);
    return area;
}

std::optional<std::vector<Few<Vec2>>> decompose_convex(std::span<const Vec2> outline) {
    ConvexDecomposer decomposer(outline.size());
    return decomposer.decompose(outline) ? std::optional(std::move(decomposer.parts)) : std::nullopt;
}

} // namespace tz::collide
