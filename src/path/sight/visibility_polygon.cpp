/// In each quadrant around the origin, the inverse depth of a segment is a linear function of the slope of
/// the ray. The nearest segments are therefore the upper envelope of those functions, which is computed by
/// divide and conquer. Segments may cross.

#include "path/sight/opacity.hpp"

namespace tz {
namespace path {
namespace {

/// In pixels. A segment that passes this near the origin casts no shadow.
constexpr double min_occluder_distance = 1e-9;

struct Segment {
    Vec2 start;
    Vec2 end;
};

/// An inverse depth as a function of slope. Zero stands for no segment.
struct InverseDepth {
    double constant = 0;
    double gradient = 0;

    double operator()(double slope) const { return constant + gradient * slope; }
    friend bool operator==(InverseDepth, InverseDepth) = default;
};

/// Each piece applies from the end of the previous one, or from slope -1, to `end_slope`. The last ends at 1.
struct EnvelopePiece {
    double end_slope;
    InverseDepth function;
};
using Envelope = std::vector<EnvelopePiece>;

void append_piece(Envelope& envelope, double end_slope, InverseDepth function) {
    if (!envelope.empty() && envelope.back().function == function)
        envelope.back().end_slope = end_slope;
    else if (end_slope > (envelope.empty() ? -1 : envelope.back().end_slope))
        envelope.push_back({end_slope, function});
}

Envelope merge_envelopes(const Envelope& first, const Envelope& second) {
    Envelope merged;
    double start = -1;
    for (auto a = first.begin(), b = second.begin(); a != first.end() && b != second.end();) {
        const double end = std::min(a->end_slope, b->end_slope);
        const double start_lead = a->function(start) - b->function(start);
        const double end_lead = a->function(end) - b->function(end);
        if (start_lead * end_lead < 0) {
            append_piece(merged, std::lerp(start, end, start_lead / (start_lead - end_lead)),
                         (start_lead > 0 ? a : b)->function);
            append_piece(merged, end, (end_lead > 0 ? a : b)->function);
        } else {
            append_piece(merged, end, (start_lead + end_lead >= 0 ? a : b)->function);
        }
        start = end;
        a += a->end_slope == end ? 1 : 0;
        b += b->end_slope == end ? 1 : 0;
    }
    return merged;
}

/// `segment` is in the quadrant's frame, where x is the depth, and runs toward increasing slope.
Envelope make_segment_envelope(const Segment& segment) {
    const auto get_slope = [](Vec2 point, double behind) {
        return point.x > 0 ? std::clamp(point.y / point.x, -1.0, 1.0) : behind;
    };
    const Vec2 direction = segment.end - segment.start;
    const double area = cross(segment.start, segment.end);
    Envelope envelope;
    if (segment.start.x > 0 || segment.end.x > 0) {
        append_piece(envelope, get_slope(segment.start, -1), {});
        append_piece(envelope, get_slope(segment.end, 1), {direction.y / area, -direction.x / area});
    }
    append_piece(envelope, 1, {});
    return envelope;
}

Envelope compute_envelope(std::span<const Segment> segments) {
    if (segments.size() == 1)
        return make_segment_envelope(segments.front());
    const std::size_t half = segments.size() / 2;
    return merge_envelopes(compute_envelope(segments.first(half)), compute_envelope(segments.subspan(half)));
}

/// Appends the edges of `part` that can be nearest to `origin`, relative to it and clockwise around it.
/// Returns false if `origin` is strictly inside the part.
bool append_occluders(const SolidPart& part, Vec2 origin, std::vector<Segment>& segments) {
    const Few<Vec2> vertices = get_vertices(part);
    Few<Segment> front_edges;
    Few<Segment> back_edges;
    for (std::size_t i = 0; i < vertices.size(); ++i) {
        const Vec2 start = vertices[i] - origin;
        const Vec2 end = vertices[(i + 1) % vertices.size()] - origin;
        const double threshold = min_occluder_distance * length(end - start);
        if (cross(start, end) > threshold)
            back_edges.push_back({start, end});
        else if (cross(start, end) < -threshold)
            front_edges.push_back({end, start});
    }
    // From a point on the boundary no edge faces the origin, and the far edges must stop the light instead.
    const Few<Segment>& occluders = front_edges.size() > 0 ? front_edges : back_edges;
    segments.insert(segments.end(), occluders.begin(), occluders.end());
    return back_edges.size() < vertices.size();
}

} // namespace
} // namespace path

std::vector<Vec2> compute_visibility_polygon(const CollisionSpace& space, Vec2 origin, double radius,
                                             const VisibilityOptions& options) {
    const Rect area = Rect{}.moved(origin).grown(radius);
    if (!is_finite(area) || radius <= 0)
        return {};
    std::vector<SolidPart> parts;
    for (const PlacedColliders& map : space.maps())
        path::collect_opaque_parts(map, area, options, parts);
    std::vector<path::Segment> segments;
    for (const SolidPart& part : parts)
        if (!path::append_occluders(part, origin, segments))
            return {};

    std::vector<Vec2> polygon;
    std::vector<path::Segment> quadrant_segments;
    for (int quadrant = 0; quadrant < 4; ++quadrant) {
        const Transform to_quadrant = Transform::rotation(-90.0 * quadrant);
        quadrant_segments.assign({{{radius, -radius}, {radius, radius}}});
        for (const path::Segment& segment : segments)
            quadrant_segments.push_back({to_quadrant(segment.start), to_quadrant(segment.end)});
        const Transform to_map = Transform::rotation(90.0 * quadrant).moved(origin);
        double start_slope = -1;
        for (const auto& [end_slope, function] : path::compute_envelope(quadrant_segments))
            for (const double slope : {std::exchange(start_slope, end_slope), end_slope})
                if (const Vec2 vertex = to_map(Vec2{1, slope} / function(slope));
                    polygon.empty() || length(vertex - polygon.back()) > path::min_occluder_distance)
                    polygon.push_back(vertex);
    }
    if (polygon.size() > 1 && length(polygon.front() - polygon.back()) <= path::min_occluder_distance)
        polygon.pop_back();
    return polygon;
}

} // namespace tz
