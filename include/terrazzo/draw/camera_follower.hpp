#pragma once

#include <terrazzo/base/export.hpp>
#include <terrazzo/draw/camera.hpp>

#include <chrono>
#include <vector>

namespace tz {

/// Distances are in the space of `Camera::center`, and times in seconds.
struct CameraFollowOptions {
    Vec2 dead_zone;  ///< The size of the box in which the target moves without moving the camera.
    Vec2 look_ahead; ///< For each axis, the camera leads by the distance that the target covers in this time.
    double max_look_ahead = HUGE_VAL; ///< The longest lead.
    double half_life = 0.1;           ///< The time in which the camera's lag halves. 0 disables smoothing.
    double room_transition = 0.5;     ///< The duration of the pan from one room's bounds to the next's.
    Vec2 offset;                      ///< From the target to the center of the view.
};

/// Moves a camera's center after a target. The path does not depend on the frame rate.
class TERRAZZO_API CameraFollower {
public:
    CameraFollowOptions options; ///< May be changed at any time.

    explicit CameraFollower(const CameraFollowOptions& follow_options = {}) : options(follow_options) {}

    /// Confines the view to the room that contains the target. Where rooms overlap or leave gaps, the current
    /// one stays.
    void set_rooms(std::vector<Rect> rooms) { rooms_ = std::move(rooms); }
    const std::optional<Rect>& current_room() const { return room_; }
    /// Makes the next `update` jump to the target, as the first does. Call it after a teleport.
    void reset() { has_target_ = false; }

    /// Sets `camera.center`. `Camera::bounds` still applies. A `target` that is not finite is ignored.
    void update(Camera& camera, Vec2 target, std::chrono::duration<double> elapsed);

private:
    void follow_target(Vec2 target, double seconds);
    std::optional<Rect> find_room(Vec2 target) const;

    std::vector<Rect> rooms_;
    std::optional<Rect> room_;
    bool has_target_ = false;
    Vec2 dead_zone_center_;
    Vec2 smoothed_center_;
    Vec2 lead_;
    Vec2 transition_offset_; ///< From the new room's view to the old one's, when the transition started.
    double transition_fraction_ = 1; ///< From 0 to 1.
};

} // namespace tz
