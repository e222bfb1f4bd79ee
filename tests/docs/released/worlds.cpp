#include <terrazzo/image/image_cache.hpp>
#include <terrazzo/terrazzo.hpp>

#include <cstdio>

bool show_progress(double share); // false if the player gives up

tz::Result<tz::Level> load_with_a_bar(const tz::ImageCache& images) {
    tz::LevelLoad load("castle.tmx", {.images = images, .hot_reload = tz::HotReload::On});
    while (!load.ready())
        if (!show_progress(load.progress()))
            load.cancel();
    return load.take();
}

void update(tz::Level& level, std::chrono::duration<double> elapsed) {
    for (const tz::LevelEvent& event : level.update(elapsed)) {
        if (event.kind == tz::LevelEvent::Kind::ObjectChanged)
            level.respawn(event.source.object);
        if (event.problem)
            std::puts(event.problem->text().c_str());
    }
}

const tz::DrawList& play(tz::StreamedWorld& world, const tz::Camera& camera, tz::Rect& hero, tz::Vec2 step) {
    world.set_focus(camera.view().visible_area());
    world.update(std::chrono::milliseconds(16));
    const tz::MoveResult moved =
        tz::move_box(world.colliders(), hero, step, {.perspective = tz::Perspective::TopDown});
    hero = hero.moved(moved.position - hero.position());
    return world.frame(camera);
}
