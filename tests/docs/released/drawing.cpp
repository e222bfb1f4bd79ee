#include <terrazzo/adapters/sdl.hpp>
#include <terrazzo/terrazzo.hpp>

using namespace std::chrono_literals;

void draw_frame(tz::Scene& scene, tz::SdlRenderer& renderer, tz::Vec2 player) {
    const tz::Camera camera{.viewport = {0, 0, 1280, 720},
                            .center = player,
                            .zoom = 3,
                            .bounds = tz::to_rect(tz::picture_bounds(scene.map())),
                            .snapping = tz::Snapping::Pixel};
    scene.advance(16ms);
    renderer.draw(scene.frame(camera));
}

void draw_between(tz::Scene& scene, tz::SdlRenderer& renderer, const tz::Camera& camera, const tz::Sprite& hero) {
    renderer.draw(scene.frame(camera, {.layers = tz::LayerRange::below("Crowns"), .sprites = {&hero, 1}}));
    renderer.draw(scene.frame(camera, {.layers = tz::LayerRange::only("Crowns")}));
}

void draw_sorted(tz::Scene& scene, tz::SdlRenderer& renderer, const tz::Camera& camera, const tz::ImageRef& sheet,
                 tz::Vec2 feet) {
    const tz::Sprite hero{feet, {&sheet, {0, 0, 16, 16}, tz::Transform::translation({-8, -16})}};
    renderer.draw(scene.frame(camera, {.sprites = {&hero, 1}}));
}

#include <terrazzo/image.hpp>

tz::Result<> save_minimap(const tz::Map& map) {
    tz::Picture picture(map);
    picture.scale = {0.25, 0.25};
    return picture.save("minimap.png");
}
