#pragma once

#include <terrazzo/level/streamed_world.hpp>

namespace tz::view {

/// The displayed map or world. Game space is map space, or the world's pixels.
class Content {
public:
    static Result<Content> open(const std::filesystem::path& path, const LevelOptions& options);

    /// Returns the whole map or world, or the first map of a large world.
    Rect get_initial_area() const;
    /// Returns the smallest zoom at which the number of visible maps stays bounded.
    double get_min_zoom(Size screen) const;

    std::span<const LevelEvent> update(std::chrono::duration<double> elapsed, const Rect& visible);
    void finish_loading(const Rect& visible);

    std::vector<WorldLevel> levels();
    /// 0 if the content is a single map.
    std::size_t get_world_map_count() const;
    CollisionSpace colliders();
    std::optional<WorldPick> pick(Vec2 point, Vec2 eye);
    void draw(DrawList& list, const View& view);

private:
    std::optional<Level> level_;
    std::optional<StreamedWorld> world_;
};

} // namespace tz::view
