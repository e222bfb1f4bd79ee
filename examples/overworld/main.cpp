// A streamed world with y-sorting across its maps, digging that repaints terrain, and a crowd that chases the
// hero with one flow field. Colliders and paths follow the edits.

#include "window.hpp"

namespace {

/// Floods the grid corner nearest a point, in every map that shares it.
void dig(const tz::StreamedWorld& world, tz::Vec2 point) {
    for (const auto& [level, index, offset] : world.levels()) {
        tz::Map& map = level->map();
        const std::optional<tz::TerrainSet> terrain = tz::TerrainSet::find(map, "Terrain");
        tz::Layer* ground = map.find_layer("Ground");
        if (!terrain || !terrain->terrain("Water") || !ground || !ground->tiles())
            continue;
        tz::TerrainBrush brush(*terrain, map.layout);
        brush.paint(level->cell_at(point + tz::to_vec2(map.layout.tile_size) / 2), tz::WangPlace::TopLeft,
                    *terrain->terrain("Water"));
        brush.apply(map, *ground->tiles());
    }
}

tz::Vec2 find_start(tz::StreamedWorld& world) {
    world.set_focus(tz::Rect{}.moved(world.bounds().center()));
    world.finish_loading();
    for (const tz::WorldLevel& loaded : world.levels())
        for (const tz::FoundObject start : loaded.level->map().objects_of_class("Player"))
            return loaded.level->pose_of(start).origin;
    return world.bounds().center();
}

constexpr tz::Vec2 feet_size{8, 4};

struct Walker {
    tz::Rect feet;
    tz::Vec2 facing{0, 1};
    bool is_moving = false;

    void walk(const tz::StreamedWorld& world, tz::Vec2 displacement) {
        is_moving = displacement != tz::Vec2{};
        if (!is_moving)
            return;
        facing = displacement / length(displacement);
        const tz::MoveResult moved =
            tz::move_box(world.colliders(), feet, displacement, {.perspective = tz::Perspective::TopDown});
        feet = feet.moved(moved.position - feet.position());
    }

    tz::Sprite make_sprite(const tz::ImageRef& sheet, int frame, float opacity) const {
        const int row =
            std::abs(facing.x) >= std::abs(facing.y) ? (facing.x > 0 ? 2 : 3) : (facing.y < 0 ? 1 : 0);
        const int column = is_moving ? frame / 8 % 4 : 0;
        return {{feet.center().x, feet.bottom()},
                {&sheet, {16 * column, 16 * row, 16, 16}, tz::Transform::translation({-8, -16}), opacity}};
    }
};

Walker make_walker(tz::Vec2 center) {
    return {tz::Rect::from_corners(center - feet_size / 2, center + feet_size / 2)};
}

class Crowd {
public:
    /// Spreads the chasers over the cells that are 12 to 30 steps from `hero`, which lie in several maps.
    Crowd(tz::Pathfinder& paths, tz::Vec2 hero) {
        std::size_t index = 0;
        for (const auto& [cell, cost] : paths.reachable(paths.grid().cell_at(hero), 30))
            if (cost >= 12 && index++ % 9 == 0)
                chasers_.push_back({make_walker(paths.get_position(cell)), cell,
                                    0.5 + 0.05 * static_cast<double>(chasers_.size() % 9)});
    }

    void update(tz::StreamedWorld& world, tz::Vec2 hero, int frame) {
        constexpr double max_chase_cost = 60;
        tz::Pathfinder& paths = world.paths();
        if (const tz::Point goal = paths.grid().cell_at(hero); frame % 10 == 0)
            paths.compute_flow_field({&goal, 1}, field_, max_chase_cost);
        for (auto& [walker, target, speed] : chasers_) {
            // Moving from center to center keeps a chaser on the steps that the field has checked.
            const tz::Vec2 remaining = paths.get_position(target) - walker.feet.center();
            if (length(remaining) > 0.01)
                walker.walk(world, remaining / std::max(1.0, length(remaining) / speed));
            else if (field_.get_cost(target) > 1 + 4 * speed)
                target = field_.get_next_cell(target).value_or(target);
            else
                walker.is_moving = false;
        }
    }

    void append_sprites(std::vector<tz::Sprite>& sprites, const tz::ImageRef& sheet, int frame) const {
        for (const Chaser& chaser : chasers_)
            sprites.push_back(chaser.walker.make_sprite(sheet, frame, 0.6F));
    }

private:
    struct Chaser {
        Walker walker;
        tz::Point target;
        double speed; ///< In pixels per frame.
    };

    std::vector<Chaser> chasers_;
    tz::FlowField field_;
};

/// Walks a square, digging at each corner.
tz::Vec2 get_scripted_input(int frame) {
    return tz::Transform::rotation(frame / 60 % 4 * 90).x_axis;
}

} // namespace

int main(int argc, char** argv) {
    example::Window window("Overworld", {argc, argv, ASSETS "overworld/overworld.world"});
    tz::StreamedWorld world = example::or_exit(tz::stream_world(
        window.options.map,
        {.paths = {.agent = {feet_size}}, .images = window.images, .hot_reload = tz::HotReload::On}));
    const tz::ImageRef sheet{ASSETS "overworld/hero.png"};
    Walker hero = make_walker(find_start(world));
    world.set_focus(hero.feet.grown(30 * 16));
    world.finish_loading();
    Crowd crowd(world.paths(), hero.feet.center());
    std::vector<tz::Sprite> sprites;

    for (tz::DrawList list; window.next_frame();) {
        const int frame = window.options.frames_shown;
        const tz::Vec2 input = window.options.unattended() ? get_scripted_input(frame) : window.arrows();
        hero.walk(world, input * (1.2 / std::max(1.0, length(input))));
        if (window.options.unattended() ? frame % 60 == 59 : window.pressed(SDL_SCANCODE_SPACE))
            dig(world, hero.feet.center() + hero.facing * 24);
        crowd.update(world, hero.feet.center(), frame);

        const tz::Camera camera{example::screen, hero.feet.center(), 3, 0,
                                world.bounds(),  tz::Snapping::Pixel};
        world.set_focus(camera.view().visible_area().grown(128));
        for (const tz::LevelEvent& event : world.update(example::frame_time))
            if (event.problem)
                std::fprintf(stderr, "%s\n", event.problem->text().c_str());

        sprites.assign({hero.make_sprite(sheet, frame, 1)});
        crowd.append_sprites(sprites, sheet, frame);
        world.draw(list, camera.view(), {.sprites = sprites});
        window.present(list, "Maps loaded: " + std::to_string(world.levels().size()) +
                                 "    Arrows walk, Space digs");
    }
}
