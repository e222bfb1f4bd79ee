#include <terrazzo/terrazzo.hpp>

struct Hero {
    tz::Rect box{80, 200, 10, 14};
    tz::Vec2 velocity;
    bool on_floor = false;
};

// Made once for the map: tz::Colliders colliders(map);
void update(Hero& hero, tz::Colliders& colliders, double seconds) {
    hero.velocity.y += 900 * seconds;
    const tz::MoveResult moved = tz::move_box(colliders, hero.box, hero.velocity * seconds);
    hero.box.x = moved.position.x;
    hero.box.y = moved.position.y;
    hero.on_floor = moved.floor.has_value();
    if (moved.floor || (moved.ceiling && hero.velocity.y < 0))
        hero.velocity.y = 0;
}

constexpr tz::Categories ladders = 2;

tz::Colliders make_colliders(const tz::Map& map) {
    return tz::Colliders(map, {.rules = {
        {.layers = {.name = "Ground"}},
        {.layers = {.class_name = "Walls"}, .solids = tz::Solids::Objects},
        {.solids = tz::Solids::EveryCell, .surface = {tz::CollisionType::Sensor, ladders}, .class_name = "Ladder"},
    }});
}

bool is_on_ladder(const Hero& hero, tz::Colliders& colliders) {
    return !tz::overlaps(colliders, hero.box, ladders).empty();
}

bool can_see(tz::Colliders& west, tz::Colliders& east, tz::Vec2 eye, tz::Vec2 target) {
    const std::vector<tz::PlacedColliders> world{{&west, {0, 0}}, {&east, {512, 0}}};
    return !tz::cast_ray(world, eye, target - eye);
}

#include <terrazzo/adapters/box2d.hpp>

#include <box2d/box2d.h>

class Physics : b2ContactListener {
public:
    explicit Physics(const tz::Map& map) : colliders_(map) { world_.SetContactListener(this); }

    void step(const tz::Transform& placement) {
        ground_.sync(colliders_, placement); // Follows edits, and the map's position, turn and scale.
        world_.Step(1.0F / 60, 8, 3);
    }

private:
    void PreSolve(b2Contact* contact, const b2Manifold*) override { ground_.pre_solve(*contact); }

    tz::Colliders colliders_;
    b2World world_{{0, 10}};
    tz::Box2dMap ground_{world_, {.pixels_per_metre = 16}};
};
