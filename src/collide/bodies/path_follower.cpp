#include <terrazzo/collide/path_follower.hpp>

#include <terrazzo/grid/outline.hpp>

namespace tz {

PathFollower::PathFollower(const Map& map, const FoundObject& object, const PathFollowerOptions& options) {
    constexpr int curve_segments = 256;
    std::vector<Vec2> points =
        object ? compute_map_outline(Grid(map.layout), *object, curve_segments) : std::vector<Vec2>();
    for_each_layer(map.layers, [&](const Layer& layer, const LayerStyle& style) {
        if (&layer == object.layer)
            for (Vec2& point : points)
                point += style.offset;
    });
    set_path(std::move(points), object && object->shape != Shape::Polyline, options);
}

PathFollower::PathFollower(std::vector<Vec2> points, const PathFollowerOptions& options) {
    set_path(std::move(points), false, options);
}

void PathFollower::set_path(std::vector<Vec2> points, bool is_closed, const PathFollowerOptions& options) {
    const PathRepeat default_repeat = is_closed ? PathRepeat::Loop : PathRepeat::PingPong;
    repeat_ = options.repeat == PathRepeat::Automatic ? default_repeat : options.repeat;
    speed_ = options.speed;
    points_ = std::move(points);
    std::erase_if(points_, [](Vec2 point) { return !is_finite(point); });
    if (points_.empty())
        points_.emplace_back();
    if (is_closed || repeat_ == PathRepeat::Loop)
        points_.push_back(points_.front());
    distances_.push_back(0);
    for (std::size_t i = 1; i < points_.size(); ++i)
        distances_.push_back(distances_.back() + tz::length(points_[i] - points_[i - 1]));
    set_distance(options.start_fraction * length());
}

void PathFollower::set_distance(double distance) {
    const double period = repeat_ == PathRepeat::PingPong ? 2 * length() : length();
    if (!std::isfinite(distance) || !std::isnormal(period))
        return;
    distance_ =
        std::clamp(repeat_ == PathRepeat::Once ? distance : distance - period * std::floor(distance / period),
                   0.0, period);
}

Vec2 PathFollower::advance(std::chrono::duration<double> elapsed) {
    set_distance(distance_ + speed_ * elapsed.count());
    return get_position();
}

Vec2 PathFollower::get_position() const {
    const double distance = distance_ > length() ? 2 * length() - distance_ : distance_;
    const auto end =
        static_cast<std::size_t>(std::ranges::upper_bound(distances_, distance) - distances_.begin());
    if (end == points_.size())
        return points_.back();
    const double fraction = (distance - distances_[end - 1]) / (distances_[end] - distances_[end - 1]);
    return points_[end - 1] + (points_[end] - points_[end - 1]) * fraction;
}

bool PathFollower::is_finished() const {
    return repeat_ == PathRepeat::Once && distance_ == (speed_ < 0 ? 0 : length());
}

} // namespace tz
