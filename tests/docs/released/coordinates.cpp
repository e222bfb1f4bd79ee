#include <terrazzo/terrazzo.hpp>

tz::Result<tz::Level> load_in_metres() {
    const tz::Placement placement{
        .y_axis = tz::YAxis::Up, .units_per_pixel = 1.0 / 16, .anchor = tz::anchor::bottom_left};
    return tz::load_level("level.tmx", {.placement = placement});
}

tz::Vec2 snap_to_cell(const tz::Level& level, tz::Vec2 cursor) {
    return level.pose_of(level.cell_at(cursor)).center;
}

std::optional<tz::Vec2> line_of_fire(tz::Level& level, tz::Vec2 from, tz::Vec2 towards) {
    const tz::Transform& to_map = level.space().to_map();
    const auto hit = tz::cast_ray(level.colliders(), to_map(from), to_map.direction(towards));
    return hit ? std::optional(level.space().to_game()(hit->point)) : std::nullopt;
}
