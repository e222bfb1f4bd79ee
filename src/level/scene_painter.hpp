#pragma once

#include <terrazzo/draw/scene.hpp>
#include <terrazzo/grid/space.hpp>

namespace tz::level {

/// Draws scenes through views and sprites that are in game space.
class ScenePainter {
public:
    void draw(DrawList& list, std::span<const PlacedScene> scenes, const GameSpace& space, const View& view,
              DrawOptions options);
    /// The result is valid until the next call.
    const DrawList& draw_frame(std::span<const PlacedScene> scenes, const GameSpace& space, YAxis y_axis,
                               Camera camera, const DrawOptions& options);

private:
    DrawList list_;
    std::vector<Sprite> sprites_;
};

} // namespace tz::level
