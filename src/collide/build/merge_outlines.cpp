/// Computes the boundary of a union: the segments that other parts cover are subtracted from each edge of
/// each part, and the remaining edges are linked end to end.

#include "collide/build/merge.hpp"

#include <terrazzo/base/math.hpp>

namespace tz::collide {
namespace {

/// Endpoints within this distance, in pixels, are one vertex.
constexpr double vertex_tolerance = 4 * linear_tolerance;
constexpr std::size_t no_edge = SIZE_MAX;

struct Edge {
    Vec2 from;
    Vec2 to;
    bool inside = true; ///< False if it lies in a neighboring chunk, or has been traced.
    std::size_t previous = no_edge;
    std::size_t next = no_edge;
};

/// Finds the uncovered edges of the polygons or the lines of one surface in a chunk.
class EdgeFinder {
public:
    EdgeFinder(const ColliderChunk& collider_chunk, const Surface& surface, Vec2 margin, bool lines)
        : chunk_(collider_chunk), padded_area_(collider_chunk.area().grown(margin)), traces_lines_(lines) {
        is_selected_.reserve(collider_chunk.proxies().size());
        for (const PartProxy& proxy : collider_chunk.proxies())
            is_selected_.push_back(proxy.part->is_line() == lines && proxy.shape().surface == surface);
    }

    std::vector<Edge> find() && {
        for (const PartProxy& proxy : chunk_.proxies()) {
            if (!is_selected(proxy))
                continue;
            const Few<Vec2> points = proxy.get_points();
            for (std::size_t i = 0; i < (traces_lines_ ? 1 : points.size()); ++i)
                add_uncovered_segments(proxy, points[i], points[i + 1 == points.size() ? 0 : i + 1]);
        }
        return std::move(edges_);
    }

private:
    bool is_selected(const PartProxy& proxy) const {
        return is_selected_[&proxy - chunk_.proxies().data()] != 0;
    }

    /// Returns the interval of an edge that `other` covers. Of two coincident edges, that of the earlier part
    /// is kept.
    static Interval compute_polygon_coverage(const PartProxy& other, bool is_earlier, Vec2 from,
                                             Vec2 direction) {
        Interval cover;
        const auto clip_to_plane = [&](Vec2 normal, double start) {
            const double change = dot(normal, direction);
            if (std::abs(start) > linear_tolerance || std::abs(start + change) > linear_tolerance)
                cover.clip_to_half_line(start, change);
            else if (!is_earlier && cross(normal, direction) > 0)
                cover = {1, 0};
        };
        clip_to_plane({0, -1}, other.bounds.min.y - from.y);
        clip_to_plane({1, 0}, from.x - other.bounds.max.x);
        clip_to_plane({0, 1}, from.y - other.bounds.max.y);
        clip_to_plane({-1, 0}, other.bounds.min.x - from.x);
        if (other.is_oblique())
            for (const HalfPlane& plane : other.part->oblique_planes)
                clip_to_plane(plane.normal,
                              dot(plane.normal, from - other.instance->position) - plane.distance);
        return cover;
    }

    static Interval compute_line_coverage(const PartProxy& other, bool is_earlier, Vec2 from,
                                          Vec2 direction) {
        const Few<Vec2> ends = other.get_points();
        const Vec2 normal = compute_outward_normal(direction);
        if (!is_earlier || std::abs(dot(normal, ends[0] - from)) > linear_tolerance ||
            std::abs(dot(normal, ends[1] - from)) > linear_tolerance)
            return {1, 0};
        const double first = dot(ends[0] - from, direction) / dot(direction, direction);
        const double second = dot(ends[1] - from, direction) / dot(direction, direction);
        return {std::min(first, second), std::max(first, second)};
    }

    void add_uncovered_segments(const PartProxy& proxy, Vec2 from, Vec2 to) {
        const Vec2 direction = to - from;
        const Aabb span = Aabb{from, from}.merged({to, to}).grown(linear_tolerance);
        Interval remaining;
        if (!padded_area_.contains(span))
            remaining.clip_to_box(padded_area_, from, direction);
        if (remaining.empty())
            return;
        covers_.clear();
        chunk_.for_each_proxy(span, [&](const PartProxy& other) {
            if (&other == &proxy || !other.bounds.overlaps(span) || !is_selected(other))
                return;
            const Interval cover = (traces_lines_ ? compute_line_coverage : compute_polygon_coverage)(
                other, &other < &proxy, from, direction);
            if (cover.to > cover.from)
                covers_.push_back(cover);
        });
        std::ranges::sort(covers_, {}, &Interval::from);
        for (const Interval& cover : covers_) {
            add_segment(from, to, {remaining.from, std::min(cover.from, remaining.to)});
            remaining.from = std::max(remaining.from, cover.to);
        }
        add_segment(from, to, remaining);
    }

    /// Splits `segment` at the chunk's border. An edge on the border belongs to the chunk that contains its
    /// solid.
    void add_segment(Vec2 from, Vec2 to, Interval segment) {
        if (segment.to <= segment.from)
            return;
        const Vec2 direction = to - from;
        const double min_length = vertex_tolerance / length(direction);
        const auto add = [&](double start, double end, bool inside) {
            if (end - start > min_length)
                edges_.push_back({from + direction * start, end == 1 ? to : from + direction * end, inside});
        };
        Interval own = segment;
        const Aabb& area = chunk_.area();
        if (!area.grown(-vertex_tolerance).contains(Aabb{from, from}.merged({to, to}))) {
            const bool is_axis_aligned =
                std::min(std::abs(direction.x), std::abs(direction.y)) < linear_tolerance;
            own.clip_to_box(
                area, is_axis_aligned ? from - compute_outward_normal(direction) * vertex_tolerance : from,
                direction);
        }
        if (own.empty())
            return add(segment.from, segment.to, false);
        add(segment.from, own.from, false);
        add(own.from, own.to, true);
        add(own.to, segment.to, false);
    }

    const ColliderChunk& chunk_;
    Aabb padded_area_;
    bool traces_lines_;
    std::vector<std::uint8_t> is_selected_;
    std::vector<Interval> covers_;
    std::vector<Edge> edges_;
};

/// Returns the index of the first of the ascending `keys` that is at least `key`, without the unpredictable
/// branches of `std::lower_bound`.
std::size_t find_first_key_from(std::span<const double> keys, double key) {
    std::size_t first = 0;
    for (std::size_t count = keys.size(); count > 1; count -= count / 2)
        first += keys[first + count / 2] < key ? count / 2 : 0;
    return first + (keys[first] < key ? 1 : 0);
}

/// Where solids meet at a vertex, the leftmost turn continues along the same free region.
void link_edges(std::vector<Edge>& edges) {
    // An irrational slope, so that the points of a grid rarely have the same key.
    const auto key = [](Vec2 point) { return point.x + point.y * 0.6180339887; };
    const auto start_key = [&](const Edge& edge) { return key(edge.from); };
    std::ranges::stable_sort(edges, {}, start_key);
    std::vector<double> start_keys(edges.size());
    std::ranges::transform(edges, start_keys.begin(), start_key);
    for (std::size_t i = 0; i < edges.size(); ++i) {
        Edge& edge = edges[i];
        const auto compute_turn_angle = [&](const Edge& next) {
            return compute_atan2_degrees(cross(edge.to - edge.from, next.to - next.from),
                                         dot(edge.to - edge.from, next.to - next.from));
        };
        const std::size_t first = find_first_key_from(start_keys, key(edge.to) - 4 * vertex_tolerance);
        for (auto next = edges.begin() + static_cast<std::ptrdiff_t>(first);
             next != edges.end() && start_key(*next) <= key(edge.to) + 4 * vertex_tolerance; ++next) {
            const Vec2 gap = next->from - edge.to;
            if (next->previous == no_edge && &*next != &edge &&
                dot(gap, gap) <= 4 * vertex_tolerance * vertex_tolerance &&
                (edge.next == no_edge || compute_turn_angle(*next) < compute_turn_angle(edges[edge.next])))
                edge.next = next - edges.begin();
        }
        if (edge.next != no_edge)
            edges[edge.next].previous = i;
    }
}

bool is_collinear(Vec2 before, Vec2 point, Vec2 after) {
    const Vec2 chord = after - before;
    const double deviation = cross(point - before, chord);
    return deviation * deviation <= linear_tolerance * linear_tolerance * dot(chord, chord) &&
           dot(point - before, after - point) > 0;
}

/// Follows the links from edge `first`, and clears `inside` of each edge that it uses.
Outline trace_outline(std::vector<Edge>& edges, std::size_t first) {
    Outline outline;
    std::vector<Vec2>& points = outline.points;
    points.reserve(8);
    points.push_back(edges[first].from);
    std::size_t i = first;
    for (; i != no_edge && edges[i].inside; i = edges[i].next) {
        if (points.size() > 1 && is_collinear(points[points.size() - 2], points.back(), edges[i].to))
            points.pop_back();
        points.push_back(edges[i].to);
        edges[i].inside = false;
    }
    outline.closed = i == first && points.size() > 3;
    if (outline.closed) {
        points.pop_back();
        if (is_collinear(points.back(), points[0], points[1]))
            points.erase(points.begin());
    } else if (i != first) {
        if (edges[first].previous != no_edge)
            outline.before = edges[edges[first].previous].from;
        if (i != no_edge)
            outline.after = edges[i].to;
    }
    return outline;
}

void add_outlines(std::vector<Edge> edges, const Surface& surface, bool two_sided,
                  std::vector<Outline>& outlines) {
    link_edges(edges);
    const auto add = [&](std::size_t first) {
        Outline& outline = outlines.emplace_back(trace_outline(edges, first));
        outline.surface = surface;
        outline.two_sided = two_sided;
    };
    for (std::size_t i = 0; i < edges.size(); ++i)
        if (edges[i].inside && (edges[i].previous == no_edge || !edges[edges[i].previous].inside))
            add(i);
    for (std::size_t i = 0; i < edges.size(); ++i)
        if (edges[i].inside)
            add(i);
}

} // namespace

void trace_polygons(const ColliderChunk& collider_chunk, const Surface& surface, Vec2 margin,
                    std::vector<Outline>& outlines) {
    add_outlines(EdgeFinder(collider_chunk, surface, margin, false).find(), surface, false, outlines);
}

void trace_lines(const ColliderChunk& collider_chunk, const Surface& surface, Vec2 margin,
                 std::vector<Outline>& outlines) {
    add_outlines(EdgeFinder(collider_chunk, surface, margin, true).find(), surface,
                 surface.type != CollisionType::Platform, outlines);
}

} // namespace tz::collide
