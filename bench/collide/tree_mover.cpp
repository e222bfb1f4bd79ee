#include "collide.hpp"

namespace tz::bench {
namespace {

/// `b2ShapeCast` stops at `b2_polygonRadius`, and misses a shape that starts within it, so the mover backs
/// off further.
constexpr float skin_width = b2_linearSlop;
constexpr float step_height = 1.0F / 16;
constexpr float min_floor_normal_up = 0.64F;

} // namespace

TreeMover::TreeMover(std::span<const Outline> outlines, b2Vec2 half_size) : half_size_(half_size) {
    box_.SetAsBox(half_size.x, half_size.y);
    for (const Outline& outline : outlines)
        for (std::size_t i = outline.closed ? 0 : 1, count = outline.points.size(); i < count; ++i) {
            const b2Vec2 from = to_meters(outline.points[(i + count - 1) % count]);
            const b2Vec2 to = to_meters(outline.points[i]);
            Edge& edge = edges_.emplace_back(
                Edge{{from, to}, b2Cross(to - from, 1), {b2Min(from, to), b2Max(from, to)}});
            edge.normal.Normalize();
            tree_.CreateProxy(edge.bounds, &edge);
        }
}

bool TreeMover::QueryCallback(int32 proxy) {
    candidates_.push_back(static_cast<const Edge*>(tree_.GetUserData(proxy)));
    return true;
}

b2AABB TreeMover::compute_swept_bounds(b2Vec2 center, b2Vec2 displacement) const {
    const b2Vec2 margin = half_size_ + b2Vec2(b2_polygonRadius, b2_polygonRadius);
    return {b2Min(center, center + displacement) - margin, b2Max(center, center + displacement) + margin};
}

std::optional<b2ShapeCastOutput> TreeMover::cast_box(b2Vec2 center, b2Vec2 displacement) const {
    const b2AABB bounds = compute_swept_bounds(center, displacement);
    b2ShapeCastInput input;
    input.proxyB.Set(&box_, 0);
    input.transformB.SetIdentity();
    input.transformA = {-center, input.transformB.q};
    input.translationB = displacement;
    std::optional<b2ShapeCastOutput> first;
    for (const Edge* edge : candidates_) {
        if (b2Dot(edge->normal, displacement) >= 0 || !b2TestOverlap(bounds, edge->bounds))
            continue;
        input.proxyA.Set(edge->points.data(), 2, b2_polygonRadius);
        b2ShapeCastOutput hit;
        if (b2ShapeCast(&hit, &input) && b2Dot(hit.normal, edge->normal) > 0.5F &&
            (!first || hit.lambda < first->lambda))
            first = hit;
    }
    return first;
}

TreeMover::Contacts TreeMover::move(b2Vec2& center, b2Vec2 displacement, bool was_on_floor) {
    const b2Vec2 max_drop(0, std::abs(displacement.x) + step_height);
    b2AABB area = compute_swept_bounds(center, displacement);
    area.lowerBound -= max_drop;
    area.upperBound += max_drop;
    candidates_.clear();
    tree_.Query(this, area);

    Contacts contacts;
    // A grounded box moves horizontally and then snaps down, as ours does.
    b2Vec2 remaining(displacement.x, was_on_floor ? 0 : displacement.y);
    for (int i = 0; i < 4 && remaining.LengthSquared() > 0; ++i) {
        const std::optional<b2ShapeCastOutput> hit = cast_box(center, remaining);
        center += hit ? hit->lambda * remaining + skin_width * hit->normal : remaining;
        if (!hit)
            break;
        remaining *= 1 - hit->lambda;
        if (-hit->normal.y >= min_floor_normal_up) {
            contacts.floor = true;
            remaining.y = -remaining.x * hit->normal.x / hit->normal.y;
        } else {
            contacts.left_wall |= hit->normal.x > 0.5F;
            contacts.right_wall |= hit->normal.x < -0.5F;
            remaining -= b2Dot(remaining, hit->normal) * hit->normal;
        }
    }
    if (const auto floor = was_on_floor && !contacts.floor ? cast_box(center, max_drop) : std::nullopt) {
        center += floor->lambda * max_drop + skin_width * floor->normal;
        contacts.floor = true;
    }
    return contacts;
}

} // namespace tz::bench
