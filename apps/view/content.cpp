#include "content.hpp"

#include <terrazzo/grid/bounds.hpp>

namespace tz::view {
namespace {

constexpr std::size_t max_visible_map_count = 200;

} // namespace

Result<Content> Content::open(const std::filesystem::path& path, const LevelOptions& options) {
    Content content;
    const auto store = [&](auto loaded, auto& destination) -> Result<Content> {
        if (!loaded)
            return {loaded.error(), loaded.warnings()};
        destination = std::move(*loaded);
        return {std::move(content), loaded.warnings()};
    };
    if (path.extension() == ".world")
        return store(stream_world(path, options, {.changes_per_update = 8}), content.world_);
    return store(load_level(path, options), content.level_);
}

Rect Content::get_initial_area() const {
    if (level_)
        return to_rect(picture_bounds(level_->map()));
    return get_world_map_count() > max_visible_map_count ? to_rect(world_->world().maps.front().area)
                                                         : world_->bounds();
}

double Content::get_min_zoom(Size screen) const {
    constexpr double min_zoom = 1.0 / 1024;
    if (get_world_map_count() <= max_visible_map_count)
        return min_zoom;
    double area = 0;
    for (const WorldMap& map : world_->world().maps)
        area += static_cast<double>(map.area.size().area());
    const double allowed = area / static_cast<double>(get_world_map_count()) * max_visible_map_count;
    return std::clamp(std::sqrt(static_cast<double>(screen.area()) / allowed), min_zoom, 1.0);
}

std::span<const LevelEvent> Content::update(std::chrono::duration<double> elapsed, const Rect& visible) {
    if (world_) {
        world_->set_focus(visible);
        return world_->update(elapsed);
    }
    level_->set_focus({&visible, 1});
    return level_->update(elapsed);
}

void Content::finish_loading(const Rect& visible) {
    if (!world_)
        return;
    world_->set_focus(visible);
    world_->finish_loading();
}

std::vector<WorldLevel> Content::levels() {
    if (level_)
        return {{&*level_}};
    return {world_->levels().begin(), world_->levels().end()};
}

std::size_t Content::get_world_map_count() const {
    return world_ ? world_->world().maps.size() : 0;
}

CollisionSpace Content::colliders() {
    return world_ ? world_->colliders() : level_->colliders();
}

std::optional<WorldPick> Content::pick(Vec2 point, Vec2 eye) {
    if (world_)
        return world_->pick(point, eye);
    const std::optional<Pick> found = level_->pick(point, eye);
    return found ? std::optional(WorldPick{*found, &*level_}) : std::nullopt;
}

void Content::draw(DrawList& list, const View& view) {
    const DrawOptions options{.objects = ObjectKinds::All};
    if (world_)
        world_->draw(list, view, options);
    else
        level_->draw(list, view, options);
}

} // namespace tz::view
