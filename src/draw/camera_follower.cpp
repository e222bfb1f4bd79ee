#include <terrazzo/draw/camera_follower.hpp>

#include <terrazzo/base/math.hpp>

#include <numbers>

namespace tz {
namespace {

/// Solves exponential smoothing exactly over `seconds`, in which the goal moves linearly from `old_goal` to
/// `new_goal`.
Vec2 smooth_toward(Vec2 value, Vec2 old_goal, Vec2 new_goal, double seconds, double half_life) {
    if (half_life <= 0)
        return new_goal;
    const double exponent = std::numbers::ln2 * seconds / half_life;
    const double decayed_fraction = -compute_expm1(-exponent);
    const double mean_decay = exponent > 0 ? decayed_fraction / exponent : 1;
    return new_goal + (value - old_goal) * (1 - decayed_fraction) - (new_goal - old_goal) * mean_decay;
}

Vec2 clamp_to_room(Camera camera, Vec2 center, const std::optional<Rect>& room) {
    camera.center = center;
    camera.bounds = room;
    camera.pan({});
    return camera.center;
}

} // namespace

void CameraFollower::follow_target(Vec2 target, double seconds) {
    // The lead is smoothed even if the position is not, since velocity changes abruptly.
    constexpr double min_lead_half_life = 0.15;
    const auto clamp_axis = [](double center, double position, double size) {
        return std::clamp(center, position - std::abs(size) / 2, position + std::abs(size) / 2);
    };
    const Vec2 old_center = dead_zone_center_;
    dead_zone_center_ = {clamp_axis(old_center.x, target.x, options.dead_zone.x),
                         clamp_axis(old_center.y, target.y, options.dead_zone.y)};
    smoothed_center_ =
        smooth_toward(smoothed_center_, old_center, dead_zone_center_, seconds, options.half_life);
    if (seconds == 0)
        return;
    Vec2 goal_lead = (dead_zone_center_ - old_center) / seconds * options.look_ahead;
    if (const double distance = length(goal_lead); distance > std::max(options.max_look_ahead, 0.0))
        goal_lead = goal_lead * (std::max(options.max_look_ahead, 0.0) / distance);
    lead_ =
        smooth_toward(lead_, goal_lead, goal_lead, seconds, std::max(options.half_life, min_lead_half_life));
}

std::optional<Rect> CameraFollower::find_room(Vec2 target) const {
    const std::optional<Rect> current = room_ && std::ranges::contains(rooms_, *room_) ? room_ : std::nullopt;
    if (current && current->contains(target))
        return current;
    const auto room =
        std::ranges::find_if(rooms_, [&](const Rect& candidate) { return candidate.contains(target); });
    return room == rooms_.end() ? current : *room;
}

void CameraFollower::update(Camera& camera, Vec2 target, std::chrono::duration<double> elapsed) {
    if (!is_finite(target))
        return;
    const double seconds = elapsed.count() > 0 ? elapsed.count() : 0;
    if (!std::exchange(has_target_, true)) {
        dead_zone_center_ = smoothed_center_ = target;
        lead_ = transition_offset_ = {};
        room_.reset();
        room_ = find_room(target);
    }
    follow_target(target, seconds);

    const auto compute_center = [&] {
        const double eased_fraction =
            transition_fraction_ * transition_fraction_ * (3 - 2 * transition_fraction_);
        return clamp_to_room(camera, smoothed_center_ + lead_ + options.offset, room_) +
               transition_offset_ * (1 - eased_fraction);
    };
    if (const std::optional<Rect> room = find_room(target); room != room_) {
        const Vec2 old_center = compute_center();
        room_ = room;
        transition_offset_ = {};
        transition_offset_ = old_center - compute_center();
        transition_fraction_ = 0;
    }
    transition_fraction_ = options.room_transition > 0
                               ? std::min(1.0, transition_fraction_ + seconds / options.room_transition)
                               : 1;
    camera.center = compute_center();
}

} // namespace tz
