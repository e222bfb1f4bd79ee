#include "level/scene_painter.hpp"

#include <terrazzo/level/level.hpp>

namespace tz {

View to_map_view(const View& in_game, const Transform& map_to_game) {
    View view = in_game;
    view.to_screen = in_game.to_screen * map_to_game;
    if (view.eye)
        view.eye = map_to_game.inverse()(*view.eye);
    return view;
}

namespace level {

void ScenePainter::draw(DrawList& list, std::span<const PlacedScene> scenes, const GameSpace& space,
                        const View& view, DrawOptions options) {
    if (space.to_game() == Transform{})
        return Scene::draw(list, scenes, view, options);
    sprites_.assign(options.sprites.begin(), options.sprites.end());
    for (Sprite& sprite : sprites_)
        sprite.position = space.to_map()(sprite.position);
    options.sprites = sprites_;
    Scene::draw(list, scenes, to_map_view(view, space.to_game()), options);
}

const DrawList& ScenePainter::draw_frame(std::span<const PlacedScene> scenes, const GameSpace& space,
                                         YAxis y_axis, Camera camera, const DrawOptions& options) {
    if (y_axis == YAxis::Up)
        camera.y_axis = YAxis::Up;
    list_.clear();
    draw(list_, scenes, space, camera.view(), options);
    return list_;
}

} // namespace level
} // namespace tz
