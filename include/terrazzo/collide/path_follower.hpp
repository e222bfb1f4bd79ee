#pragma once

#include <terrazzo/base/export.hpp>
#include <terrazzo/model/map.hpp>

#include <chrono>

namespace tz {

/// What a `PathFollower` does at the end of its path.
enum class PathRepeat : std::uint8_t {
    Automatic, ///< `Loop` on a closed path, `PingPong` on an open one.
    Loop,      ///< Continues from the last point straight to the first.
    PingPong,  ///< Reverses at each end.
    Once,      ///< Stops at the end.
};

struct PathFollowerOptions {
    double speed = 60; ///< In pixels per second. A negative speed runs backward.
    PathRepeat repeat = PathRepeat::Automatic;
    double start_fraction = 0; ///< The initial position, as a fraction of the path's length.
};

/// A point that moves along a path at constant speed, for moving platforms and patrols. It keeps a copy of
/// the path.
class TERRAZZO_API PathFollower {
public:
    /// Follows the outline of one of `map`'s objects, in map space: a polyline, polygon, ellipse, capsule or
    /// rectangle. The offsets of its layer and groups are included. If `object` is null, the position stays
    /// (0, 0).
    PathFollower(const Map& map, const FoundObject& object, const PathFollowerOptions& options = {});
    /// Follows the open polyline through `points`.
    explicit PathFollower(std::vector<Vec2> points, const PathFollowerOptions& options = {});

    /// Returns the new position.
    Vec2 advance(std::chrono::duration<double> elapsed);
    Vec2 get_position() const;
    void set_speed(double speed) { speed_ = speed; }

    double length() const { return distances_.back(); }
    /// The distance traveled within the current cycle, which is twice `length` for `PingPong`. Save it to
    /// restore the state.
    double distance() const { return distance_; }
    void set_distance(double distance);
    /// True if the path is followed `Once` and its end is reached.
    bool is_finished() const;

private:
    void set_path(std::vector<Vec2> points, bool is_closed, const PathFollowerOptions& options);

    std::vector<Vec2> points_;
    std::vector<double> distances_; ///< From the first point to each point.
    PathRepeat repeat_ = PathRepeat::Once;
    double speed_ = 0;
    double distance_ = 0;
};

} // namespace tz
