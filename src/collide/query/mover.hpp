#pragma once

#include "collide/query/sweep.hpp"

#include <terrazzo/collide/mover.hpp>

namespace tz::collide {

/// The distance below a shape, in pixels, within which a surface counts as its floor.
inline constexpr double floor_probe_distance = 1e-4;

/// Returns the smallest upward component that the normal of a floor has.
double compute_min_floor_normal_up(const MoveOptions& options);

inline bool is_floor_normal(Vec2 normal, const MoveOptions& options) {
    return normal.y < 0 && (normal.x == 0 || -normal.y >= compute_min_floor_normal_up(options));
}

/// One move of one shape. It fills the position, the contacts and the flags of a `MoveResult`.
class Mover {
public:
    Mover(Sweeper& sweeper, const Rect& box, bool is_round, const MoveOptions& options, MoveResult& result);

    /// Appends the segments of the move to `segments`, from when the sweeper has found a sensor.
    void record_segments(std::vector<MoveSegment>& segments) { segments_ = &segments; }
    /// Lists the obstacles around the path, so that one search serves all sweeps of a typical move.
    void prefetch_obstacles(Vec2 displacement);
    /// Lifts the shape onto a one-way platform that has recently risen through its bottom.
    TZ_NEVER_INLINE void lift_onto_rising_platform();
    /// Resolves an initial penetration, sweeps, and adds the contacts that only touch. Call
    /// `prefetch_obstacles` first.
    void move(Vec2 displacement);
    /// Only sweeps.
    void sweep_and_slide(Vec2 displacement);
    /// The owner of `MoveResult::floor`.
    const std::optional<PartOwner>& floor_owner() const { return floor_owner_; }

private:
    QueryShape get_shape() const { return {{position_, position_ + size_}, is_round_}; }
    bool is_floor(Vec2 normal) const { return is_floor_normal(normal, options_); }
    bool is_ceiling(Vec2 normal) const { return is_floor(-normal); }

    SweepHit sweep(Vec2 displacement);
    void apply_sweep(Vec2 displacement, const SweepHit& hit);
    TZ_NEVER_INLINE void append_segment(Vec2 displacement);
    SweepHit advance(Vec2 displacement);
    TZ_NEVER_INLINE Vec2 resolve_penetration(Vec2 displacement);
    TZ_NEVER_INLINE bool try_correct_corner(const SweepHit& hit, Vec2 remaining);

    bool try_simple_move(Vec2 displacement);
    TZ_NEVER_INLINE void move_by_sweeps(Vec2 displacement);
    std::optional<Vec2> find_resting_normal(const Candidate& candidate, double dx) const;
    void slide(Vec2 displacement);
    void move_from_side(Vec2 displacement);
    void move_airborne(Vec2 remaining);
    bool move_on_ground(double& dx, SweepHit floor);
    bool is_over_flat_top(const SweepHit& floor) const;
    bool move_ground_substep(double dx, Vec2 floor_normal);
    bool try_step_up(double& dx, const SweepHit& wall);
    SweepHit snap_to_floor(Vec2 start);

    std::optional<Contact>& get_side(Vec2 normal);
    bool is_same_contact(const Contact& contact, const SweepHit& hit) const;
    void assign_floor(const SweepHit& hit);
    TZ_NEVER_INLINE TZ_INLINE_CALLS void set_floor(const SweepHit& hit) { assign_floor(hit); }
    void record_hit(const SweepHit& hit);
    void record_touching_contacts();

    Sweeper& sweeper_;
    const MoveOptions& options_;
    MoveResult& result_;
    Vec2 position_;
    Vec2 size_;
    double step_height_;
    double min_platform_normal_up_;
    bool is_round_;
    bool is_rising_ = false;
    std::optional<PartOwner> floor_owner_;
    const PartProxy* floor_proxy_ = nullptr;
    std::vector<MoveSegment>* segments_ = nullptr;
};

} // namespace tz::collide
