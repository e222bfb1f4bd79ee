#include "game.hpp"

#include <cstdio>
#include <sstream>

namespace platformer {

constexpr auto describe(tz::Tag<Coin>) {
    return tz::describe_class("Coin", tz::member("value", &Coin::value));
}

constexpr auto describe(tz::Tag<Switch>) {
    return tz::describe_class("Switch", tz::member("door", &Switch::door),
                              tz::member("pulled", &Switch::pulled));
}

constexpr tz::Categories ladders = 2;
constexpr tz::Categories pickups = 4;
constexpr double gravity = 900;
constexpr double run_speed = 90;
constexpr double jump_speed = 325;
constexpr double climb_speed = 60;

void Game::add_factories() {
    spawner_.on("Coin",
                [this](const tz::Spawn& spawn) { add_object(spawn, spawn.read<Coin>().value_or(Coin{})); });
    spawner_.on("Switch", [this](const tz::Spawn& spawn) {
        add_object(spawn, spawn.read<Switch>().value_or(Switch{}));
    });
    spawner_.on("Door", [this](const tz::Spawn& spawn) { add_object(spawn, Door{}); });
    spawner_.on("Checkpoint", [this](const tz::Spawn& spawn) { add_object(spawn, Checkpoint{}); });
    spawner_.on("Machine", [this](const tz::Spawn& spawn) { spawn_machine(spawn); });
    spawner_.on("Enemy", [this](const tz::Spawn& spawn) { spawn_enemy(spawn); });
    spawner_.destroy = [this](tz::Entity entity) {
        if (const auto removed = objects_.extract(entity))
            level_.bodies().remove(removed.mapped().body);
    };
}

GameObject& Game::add_object(const tz::Spawn& spawn, GameObject::Behavior behavior) {
    return objects_[spawn.entity] = {spawn.object->id, spawn.pose, std::move(behavior)};
}

void Game::spawn_machine(const tz::Spawn& spawn) {
    const tz::PropertyView properties = spawn.properties();
    const tz::Map& map = spawn.level.map();
    const tz::FoundObject path_object = map.find_object(properties.get_or("path", tz::ObjectId::None));
    const tz::PathFollowerOptions options{.speed = properties.get_or("speed", 40.0)};
    tz::Rect box = spawn.pose.box();
    tz::PathFollower path =
        path_object ? tz::PathFollower(map, path_object, options) : tz::PathFollower({box.position()});
    // The level's clock is part of a saved game, so a machine resumes where it was.
    box = box.moved(path.advance(spawn.level.scene().time()) - box.position());
    const auto type =
        properties.get_or("one_way", false) ? tz::CollisionType::Platform : tz::CollisionType::Solid;
    add_object(spawn, Machine{std::move(path)}).body =
        level_.bodies().add_kinematic(box, {.surface = {type}});
}

/// An enemy is a sensor: it walks on the ground, and the hero gets an event for touching it.
void Game::spawn_enemy(const tz::Spawn& spawn) {
    const tz::Rect box = spawn.pose.box();
    const double range = spawn.properties().get_or("range", 32.0);
    const tz::ActorOptions options{.surface = {tz::CollisionType::Sensor}, .entity = spawn.entity};
    add_object(spawn, Enemy{box.x - range, box.x + range}).body = level_.bodies().add_actor(box, options);
}

tz::LevelOptions Game::level_options() {
    std::vector<tz::CollisionRule> rules{
        {.layers = {.name = "Ground"}},
        {.layers = {.name = "Entities"}, .class_name = "Door"},
        {.layers = {.name = "Ladders"},
         .solids = tz::Solids::EveryCell,
         .surface = {tz::CollisionType::Sensor, ladders}},
    };
    for (const char* class_name : {"Coin", "Switch", "Checkpoint"})
        rules.push_back({.layers = {.name = "Entities"},
                         .surface = {tz::CollisionType::Sensor, pickups},
                         .class_name = class_name});
    return {.collision = {std::move(rules)}};
}

Game::Game(tz::Level level) : level_(std::move(level)), hero_sheet_{ASSETS "platformer/hero.png"} {
    add_factories();
    level_.spawn(spawner_);

    hero_body_ = level_.bodies().add_actor(hero.box);
    for (const tz::FoundObject start : level_.map().objects_of_class("Player"))
        hero.checkpoint = level_.pose_of(start).origin;
    teleport_hero(hero.checkpoint);
}

void Game::teleport_hero(tz::Vec2 feet) {
    hero.box = hero.box.moved(feet - hero.feet());
    hero.velocity = {};
    hero.platform_speed = 0;
    level_.bodies().set_position(hero_body_, hero.box.position());
    follower_.reset();
    follower_.update(camera_, feet, {});
}

void Game::update(const Input& input, std::chrono::duration<double> elapsed) {
    move_machines(elapsed);
    for (const tz::LevelEvent& event : level_.update(elapsed)) {
        if (event.kind == tz::LevelEvent::Kind::ObjectChanged)
            level_.respawn(event.source.object);
        if (event.problem)
            std::fprintf(stderr, "%s\n", event.problem->text().c_str());
    }
    for (const tz::BodyEvent& event : level_.bodies().events()) {
        if (event.actor == hero_body_)
            handle_hero_event(event);
        else if (event.kind == tz::BodyEvent::Kind::Crushed)
            level_.remove(event.entity);
    }
    move_enemies(elapsed.count());
    move_hero(input, elapsed.count());
    follower_.update(camera_, hero.feet(), elapsed);
}

void Game::move_machines(std::chrono::duration<double> elapsed) {
    for (auto& [entity, object] : objects_)
        if (auto* machine = std::get_if<Machine>(&object.behavior))
            level_.bodies().set_target(object.body, machine->path.advance(elapsed));
}

void Game::move_enemies(double seconds) {
    for (auto& [entity, object] : objects_) {
        auto* enemy = std::get_if<Enemy>(&object.behavior);
        if (!enemy)
            continue;
        enemy->velocity.y += gravity * seconds;
        const std::optional<tz::MoveResult> moved =
            level_.bodies().move(object.body, enemy->velocity * seconds);
        if (!moved)
            continue;
        if (moved->floor)
            enemy->velocity.y = 0;
        if (enemy->velocity.x < 0 ? moved->left_wall || moved->box.x < enemy->min_x
                                  : moved->right_wall || moved->box.x > enemy->max_x)
            enemy->velocity.x = -enemy->velocity.x;
    }
}

void Game::move_hero(const Input& input, double seconds) {
    const tz::Rect ladder_probe{hero.box.center().x - 1, hero.box.y, 2,
                                hero.box.height + (input.direction.y > 0 ? 1 : 0)};
    const bool at_ladder = !tz::overlaps(level_.colliders(), ladder_probe, ladders).empty();
    const bool jumps = input.jump && (hero.on_floor || hero.climbing);
    hero.climbing = at_ladder && !jumps && (hero.climbing || input.direction.y != 0);
    hero.faces_left = input.direction.x == 0 ? hero.faces_left : input.direction.x < 0;
    hero.velocity.x = run_speed * input.direction.x + hero.platform_speed;
    hero.velocity.y = jumps           ? -jump_speed
                      : hero.climbing ? climb_speed * input.direction.y
                                      : hero.velocity.y + gravity * seconds;

    const tz::Platforms platforms = input.direction.y > 0 ? tz::Platforms::Ignore : tz::Platforms::Block;
    const tz::MoveOptions options{.platforms = platforms, .corner_correction = 3};
    const std::optional<tz::MoveResult> moved =
        level_.bodies().move(hero_body_, hero.velocity * seconds, options);
    if (!moved)
        return;
    hero.box = moved->box;
    hero.on_floor = moved->floor.has_value();
    hero.platform_speed =
        hero.on_floor || hero.climbing ? 0 : hero.platform_speed + moved->inherited_velocity.x;
    if (hero.velocity.y > 0 ? moved->floor : moved->ceiling)
        hero.velocity.y = 0;
}

void Game::handle_hero_event(const tz::BodyEvent& event) {
    const bool has_entered = event.kind == tz::BodyEvent::Kind::Entered;
    const bool meets_enemy = has_entered && event.other.body != tz::BodyId::None;
    if (meets_enemy && hero.velocity.y > 0) {
        level_.remove(event.other.entity);
        hero.velocity.y = -jump_speed / 2;
    } else if (meets_enemy || event.kind == tz::BodyEvent::Kind::Crushed) {
        ++hero.death_count;
        teleport_hero(hero.checkpoint);
    } else if (const tz::Entity entity = level_.entity_of(event.other.object_id);
               has_entered && entity != tz::Entity::None) {
        activate_object(entity);
    }
}

void Game::activate_object(tz::Entity entity) {
    GameObject& object = objects_.at(entity);
    if (const auto* coin = std::get_if<Coin>(&object.behavior)) {
        hero.score += coin->value;
        level_.remove(entity);
    } else if (auto* lever = std::get_if<Switch>(&object.behavior); lever && !lever->pulled) {
        lever->pulled = true;
        show_next_tile(object, "pulled", {true});
        if (const auto door = objects_.find(lever->door); door != objects_.end())
            show_next_tile(door->second, "collision", {"none"});
    } else if (std::holds_alternative<Checkpoint>(object.behavior)) {
        hero.checkpoint = object.spawn_pose.origin;
        show_next_tile(object, "collision", {"none"});
    }
}

/// Edits the map, so drawing, collision and saved games all reflect the change.
void Game::show_next_tile(const GameObject& object, const char* property, const tz::Value& value) {
    level_.map().edit_object(object.source, [&](tz::Object& source) {
        source.class_name = tz::class_of(source);
        ++source.tile.id;
        source.properties.set(property, value);
    });
}

bool Game::door_is_open() const {
    return std::ranges::any_of(level_.map().objects_of_class("Door"),
                               [](tz::FoundObject door) { return door->properties.find("collision"); });
}

tz::Sprite Game::make_hero_sprite() {
    const int phase = static_cast<int>(level_.scene().time().count() * 10) % 4;
    const bool is_still = hero.velocity == tz::Vec2{};
    const tz::Point frame = hero.climbing   ? tz::Point{is_still ? 0 : phase, 3}
                            : hero.on_floor ? tz::Point{phase, is_still ? 0 : 1}
                                            : tz::Point{hero.velocity.y < 0 ? 0 : 2, 2};
    const tz::Transform facing = tz::Transform::scaling({hero.faces_left ? -1.0 : 1.0, 1});
    return {
        hero.feet(),
        {&hero_sheet_, {16 * frame.x, 16 * frame.y, 16, 16}, facing * tz::Transform::translation({-8, -16})}};
}

void Game::draw(tz::DrawList& list, const tz::IntRect& viewport) {
    sprites_.clear();
    for (const auto& [entity, object] : objects_) {
        tz::Vec2 origin = object.spawn_pose.origin;
        if (const std::optional<tz::BodyState> state = level_.bodies().find(object.body))
            origin += state->box.center() - object.spawn_pose.center;
        if (const tz::FoundObject source = level_.map().find_object(object.source))
            if (const auto sprite = level_.sprite_of(*source, origin))
                sprites_.push_back(*sprite);
    }
    const tz::Sprite hero_sprite = make_hero_sprite();

    camera_.viewport = viewport;
    camera_.bounds = level_.bounds();
    const tz::View view = camera_.view();
    level_.draw(list, view, {.layers = tz::LayerRange::below("Entities"), .sprites = sprites_});
    level_.draw(list, view, {.layers = tz::LayerRange::only("Entities"), .sprites = {&hero_sprite, 1}});
    level_.draw(list, view, {.layers = tz::LayerRange::above("Entities")});
}

std::string Game::save() const {
    std::ostringstream game_data;
    game_data << hero.feet().x << ' ' << hero.feet().y << ' ' << hero.score << ' ' << hero.checkpoint.x << ' '
              << hero.checkpoint.y;
    return level_.snapshot(game_data.str());
}

tz::Result<> Game::load(std::string_view saved) {
    const tz::Result<std::string> game_data = level_.restore(saved, tz::Entities::Respawn);
    if (!game_data)
        return game_data.error();
    hero = {};
    tz::Vec2 feet;
    std::istringstream(*game_data) >> feet.x >> feet.y >> hero.score >> hero.checkpoint.x >>
        hero.checkpoint.y;
    teleport_hero(feet);
    return tz::Success{};
}

} // namespace platformer
