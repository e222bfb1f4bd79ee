// Balls in Box2D, bouncing off the map's merged outlines. Editing the map is all it takes to open the gate.

#include "window.hpp"

#include <terrazzo/adapters/box2d.hpp>

#include <box2d/box2d.h>

namespace {

constexpr float pixels_per_metre = 16;
constexpr std::size_t max_ball_count = 150;

b2Body* add_ball(b2World& world, tz::Vec2 position, float horizontal_speed) {
    b2BodyDef body;
    body.type = b2_dynamicBody;
    body.position = {static_cast<float>(position.x) / pixels_per_metre,
                     static_cast<float>(position.y) / pixels_per_metre};
    body.linearVelocity = {horizontal_speed, 0};
    b2CircleShape circle;
    circle.m_radius = 6 / pixels_per_metre;
    b2Body* ball = world.CreateBody(&body);
    ball->CreateFixture(&circle, 1)->SetRestitution(0.6F);
    return ball;
}

/// Swaps the cells under the object "Gate" with `stored_cells`.
void toggle_gate(tz::Map& map, std::vector<tz::Cell>& stored_cells) {
    const tz::FoundObject gate = map.find_object("Gate");
    tz::Layer* walls = map.find_layer("Walls");
    if (!gate || !walls || !walls->tiles())
        return;
    const tz::Grid grid(map.layout);
    const tz::IntRect area = tz::rounded_outward(tz::Rect::from_corners(
        grid.object_to_cell(gate->position), grid.object_to_cell(gate->position + gate->size)));
    std::vector<tz::Cell> current_cells(area.size().area());
    stored_cells.resize(current_cells.size());
    walls->tiles()->read(area, current_cells);
    walls->tiles()->write(area, stored_cells);
    stored_cells = current_cells;
}

} // namespace

int main(int argc, char** argv) {
    example::Window window("Physics", {argc, argv, ASSETS "physics/arena.tmx"});
    tz::Level level = example::or_exit(tz::load_level(window.options.map));
    const std::vector<tz::FoundObject> spawns = level.map().objects_of_class("Spawn");
    tz::Camera camera{example::screen};
    camera.fit(level.bounds());

    b2World world({0, 20});
    tz::Box2dMap ground(world, {.pixels_per_metre = pixels_per_metre});
    const tz::ImageRef ball_image{ASSETS "physics/ball.png"};
    std::vector<b2Body*> balls;
    std::vector<tz::Sprite> sprites;
    std::vector<tz::Cell> gate_cells;

    for (tz::DrawList list; window.next_frame();) {
        const int frame = window.options.frames_shown;
        if (frame % 6 == 0 && balls.size() < max_ball_count && !spawns.empty())
            balls.push_back(add_ball(world, level.pose_of(spawns[balls.size() % spawns.size()]).origin,
                                     static_cast<float>(frame % 7 - 3)));
        if (window.options.unattended() ? frame % 400 == 399 : window.pressed(SDL_SCANCODE_SPACE))
            toggle_gate(level.map(), gate_cells);

        level.update(example::frame_time);
        ground.sync(level.colliders());
        world.Step(static_cast<float>(example::frame_time.count()), 8, 3);

        sprites.clear();
        for (const b2Body* ball : balls)
            sprites.push_back({tz::Vec2{ball->GetPosition().x, ball->GetPosition().y} * pixels_per_metre,
                               {&ball_image, {0, 0, 12, 12}, tz::Transform::translation({-6, -6})}});
        level.draw(list, camera.view(), {.sprites = sprites});
        window.present(list, "Space removes the gate and puts it back");
    }
}
