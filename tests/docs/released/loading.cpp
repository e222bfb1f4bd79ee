#include <terrazzo/terrazzo.hpp>

#include <iostream>

int count_enemies() {
    const tz::Result<tz::Map> map = tz::load_map("maps/level.tmx");
    for (const tz::Diagnostic& warning : map.warnings())
        std::cerr << warning.text() << '\n';
    if (!map) {
        std::cerr << map.error().text() << '\n';
        return 0;
    }
    return static_cast<int>(map->objects_of_class("Enemy").size());
}

void load_all(const tz::Loader& loader, std::vector<tz::Map>& maps) {
    if (const auto world = loader.load_world("maps/overworld.world"))
        for (const tz::WorldMap& entry : world->maps)
            if (auto map = loader.load_map(tz::native_path(entry.path)))
                maps.push_back(std::move(*map));
}

tz::Result<tz::Map> load_from_memory(std::string map_text, std::string tileset_text) {
    const auto files = std::make_shared<tz::MemoryFileSystem>();
    files->add("level.tmj", std::move(map_text));
    files->add("tiles.tsx", std::move(tileset_text));
    return tz::load_map("level.tmj", {.files = files});
}
