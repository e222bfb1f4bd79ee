#include <terrazzo/terrazzo.hpp>

#include <iostream>

tz::Result<tz::Map> load_with_project() {
    const auto project = tz::Loader().load_project("game.tiled-project");
    if (!project)
        return project.error();
    return tz::load_map("maps/level.tmx", {.project = *project});
}

double speed_of(const tz::Object& object, const tz::Map& map) {
    const tz::PropertyView properties = tz::properties_of(object, map.project.get());
    if (const tz::Lookup<int> hp = properties.get<int>("stats.hp"))
        std::cout << *hp << " hit points\n";
    else
        std::cout << (hp.missing() ? "no hit points\n" : "stats.hp is not an int\n");
    return properties.get_or("speed", 1.0);
}

enum class Mood { Calm, Angry };

struct Enemy {
    std::string title;
    int hp = 10;
    Mood mood = Mood::Calm;
    std::vector<tz::ObjectId> patrol;
};

constexpr auto describe(tz::Tag<Mood>) {
    return tz::describe_enum("Mood", "Calm", "Angry");
}

constexpr auto describe(tz::Tag<Enemy>) {
    return tz::describe_class("Enemy",
                              tz::member("title", &Enemy::title, tz::Presence::Required),
                              tz::member("hp", &Enemy::hp),
                              tz::member("mood", &Enemy::mood),
                              tz::member("patrol", &Enemy::patrol));
}

void read_enemies(const tz::Map& map, std::vector<Enemy>& enemies) {
    for (const tz::FoundObject found : map.objects_of_class("Enemy")) {
        if (const tz::Result<Enemy> enemy = tz::read_as<Enemy>(*found, map))
            enemies.push_back(*enemy);
        else
            std::cerr << enemy.error().text() << '\n';
    }
}

tz::Result<> export_types() {
    return tz::save_types(tz::project_of<Enemy>(), "propertytypes.json");
}
