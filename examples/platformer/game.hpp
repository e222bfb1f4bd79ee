#pragma once

#include <terrazzo/terrazzo.hpp>

#include <map>
#include <variant>

namespace platformer {

struct Input {
    tz::Vec2 direction; ///< Each axis from -1 to 1.
    bool jump = false;
};

struct Hero {
    tz::Rect box{0, 0, 10, 14}; ///< As of its last move.
    tz::Vec2 velocity;
    tz::Vec2 checkpoint;       ///< Where its feet return after a death.
    double platform_speed = 0; ///< The horizontal speed that it keeps after jumping off a lift.
    int death_count = 0;
    int score = 0;
    bool on_floor = false;
    bool climbing = false;
    bool faces_left = false;

    tz::Vec2 feet() const { return {box.center().x, box.bottom()}; }
};

struct Coin {
    int value = 1;
};

struct Switch {
    tz::Entity door = tz::Entity::None;
    bool pulled = false;
};

struct Door {};

struct Checkpoint {};

/// A lift or a crusher.
struct Machine {
    tz::PathFollower path;
};

struct Enemy {
    double min_x = 0;
    double max_x = 0;
    tz::Vec2 velocity{25, 0};
};

/// The state of one entity.
struct GameObject {
    using Behavior = std::variant<Coin, Switch, Door, Checkpoint, Machine, Enemy>;

    tz::ObjectId source = tz::ObjectId::None;
    tz::Pose spawn_pose;
    Behavior behavior;
    tz::BodyId body = tz::BodyId::None; ///< Of a machine or an enemy.
};

/// The game without its window, so that tests can play it too.
class Game {
public:
    Hero hero;

    /// What `load_level` needs for this game.
    static tz::LevelOptions level_options();
    explicit Game(tz::Level level);
    ~Game() { level_.despawn(); }

    void teleport_hero(tz::Vec2 feet);
    void update(const Input& input, std::chrono::duration<double> elapsed);
    void draw(tz::DrawList& list, const tz::IntRect& viewport);
    bool door_is_open() const;

    std::string save() const;
    tz::Result<> load(std::string_view saved);

private:
    void add_factories();
    GameObject& add_object(const tz::Spawn& spawn, GameObject::Behavior behavior);
    void spawn_machine(const tz::Spawn& spawn);
    void spawn_enemy(const tz::Spawn& spawn);
    void move_machines(std::chrono::duration<double> elapsed);
    void move_enemies(double seconds);
    void move_hero(const Input& input, double seconds);
    void handle_hero_event(const tz::BodyEvent& event);
    void activate_object(tz::Entity entity);
    void show_next_tile(const GameObject& object, const char* property, const tz::Value& value);
    tz::Sprite make_hero_sprite();

    std::map<tz::Entity, GameObject> objects_;
    tz::Spawner spawner_;
    tz::Level level_;
    tz::BodyId hero_body_ = tz::BodyId::None;
    tz::Camera camera_{.zoom = 3, .snapping = tz::Snapping::Pixel};
    tz::CameraFollower follower_{{.dead_zone = {16, 48}, .look_ahead = {0.4, 0}, .offset = {0, -40}}};
    tz::ImageRef hero_sheet_;
    std::vector<tz::Sprite> sprites_;
};

} // namespace platformer
