#include "fixtures.hpp"

namespace tz::box2d {
namespace {

/// Box2D rejects edges up to its linear slop of 0.005 m, and coordinates beyond 100 km.
constexpr double min_edge_length = 0.006;
constexpr double max_body_coordinate = 1e5;

/// Transforms `points` to the body's frame in Box2D's winding order, and merges short edges. Leaves `output`
/// empty if a point is out of range.
void transform_points(std::span<const Vec2> points, const Transform& to_body, bool closed,
                      std::vector<Vec2>& output) {
    output.clear();
    for (const Vec2 point : points) {
        const Vec2 transformed = to_body(point);
        if (std::max(std::abs(transformed.x), std::abs(transformed.y)) > max_body_coordinate)
            return output.clear();
        if (output.empty() || length(transformed - output.back()) > min_edge_length)
            output.push_back(transformed);
    }
    while (closed && output.size() > 1 && length(output.front() - output.back()) <= min_edge_length)
        output.pop_back();
    if (to_body.determinant() < 0)
        std::ranges::reverse(output);
}

bool is_thick_enough(std::span<const Vec2> polygon) {
    double twice_area = 0;
    double diameter = 0;
    for (std::size_t i = 1; i < polygon.size(); ++i) {
        twice_area += cross(polygon[i - 1] - polygon[0], polygon[i] - polygon[0]);
        diameter = std::max(diameter, length(polygon[i] - polygon[0]));
    }
    return twice_area > diameter * min_edge_length;
}

/// Writes the points of `outline` between their two ghost vertices, or none if it is too small.
void make_chain_points(const Outline& outline, const Transform& to_body, std::vector<Vec2>& output) {
    transform_points(outline.points, to_body, outline.closed, output);
    if (output.size() < 2)
        return output.clear();
    const bool is_mirrored = to_body.determinant() < 0;
    const auto make_ghost = [&](const std::optional<Vec2>& neighbor, Vec2 end, Vec2 inner) {
        return neighbor && length(to_body(*neighbor) - end) > min_edge_length ? to_body(*neighbor)
                                                                              : end * 2 - inner;
    };
    Vec2 before = output.back();
    Vec2 after = output[1];
    if (outline.closed) {
        output.push_back(output.front());
    } else {
        before = make_ghost(is_mirrored ? outline.after : outline.before, output[0], output[1]);
        after = make_ghost(is_mirrored ? outline.before : outline.after, output.back(),
                           output[output.size() - 2]);
    }
    output.insert(output.begin(), before);
    output.push_back(after);
}

} // namespace

void for_each_fixture(const ChunkGeometry& chunk, const Transform& to_body, ChainForm chain_form,
                      const std::function<void(const FixtureDefinition&)>& visit) {
    FixtureDefinition fixture{FixtureKind::Chain};
    std::vector<Vec2> chain;
    for (const Outline& outline : chunk.outlines) {
        make_chain_points(outline, to_body, chain);
        fixture.surface = outline.surface;
        const std::ptrdiff_t point_count = chain_form == ChainForm::Whole ? std::ssize(chain) : 4;
        for (int side = outline.two_sided ? 2 : 1; side > 0 && !chain.empty(); --side) {
            for (auto first = chain.begin(); chain.end() - first >= point_count; ++first) {
                fixture.points.assign(first, first + point_count);
                visit(fixture);
            }
            std::ranges::reverse(chain);
        }
    }
    fixture.kind = FixtureKind::Polygon;
    for (const ConvexPiece& piece : chunk.pieces) {
        transform_points(piece.points, to_body, true, fixture.points);
        fixture.surface = piece.surface;
        if (is_thick_enough(fixture.points))
            visit(fixture);
    }
}

bool is_on_platform(Vec2 edge, Vec2 normal, double separation) {
    constexpr double max_resting_depth = 0.04;
    return cross(normal, edge) > 0.5 * length(edge) && separation > -max_resting_depth;
}

} // namespace tz::box2d
