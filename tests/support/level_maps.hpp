#pragma once

/// Small maps in memory, for the tests of levels.

#include <terrazzo/level/spawner.hpp>
#include <terrazzo/level/streamed_world.hpp>
#include <terrazzo/model/edit.hpp>

#include <gmock/gmock.h>

#include <thread>

namespace tz::test {

using Kind = LevelEvent::Kind;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

/// A map of 4×4 cells of 16 pixels, with a floor on its last row. In "terrain", tile 1 is solid and tile 2
/// is a Spike; in "props", tile 0 is an animated Coin.
struct MapText {
    std::string objects;
    std::string tilesets =
        R"(<tileset firstgid="1" source="terrain.tsx"/><tileset firstgid="5" source="props.tsx"/>)";
    std::string cells = "0,0,0,0, 0,0,0,0, 0,0,0,0, 2,2,2,2";
    std::string more_layers;

    operator std::string() const {
        return R"(<map width="4" height="4" tilewidth="16" tileheight="16">)" + tilesets +
               R"(<layer id="1" name="Ground" width="4" height="4"><data encoding="csv">)" + cells +
               R"(</data></layer><objectgroup id="2" name="Things">)" + objects + "</objectgroup>" +
               more_layers + "</map>";
    }
};

inline const std::string linked_objects = R"(
    <object id="1" type="Switch" x="8" y="8"><properties><property name="target" type="object" value="2"/></properties></object>
    <object id="2" type="Door" x="16" y="16" width="16" height="32"><properties><property name="target" type="object" value="1"/></properties></object>
    <object id="3" gid="5" x="32" y="32" width="16" height="16"/>)";

inline std::string make_terrain_tileset(const std::string& solid_tile = "1") {
    return R"(<tileset name="terrain" tilewidth="16" tileheight="16"><image source="tiles.ppm"/><tile id=")" +
           solid_tile + R"("><properties><property name="collision" value="solid"/></properties></tile>
           <tile id="2" type="Spike"/></tileset>)";
}

class LevelFixture {
public:
    std::shared_ptr<MemoryFileSystem> memory = std::make_shared<MemoryFileSystem>();

    explicit LevelFixture(const std::string& map = MapText{linked_objects}) {
        add("tiles.ppm", "P6 64 16 255\n" + std::string(64 * 16 * 3, 'x'));
        add("terrain.tsx", make_terrain_tileset());
        add("props.tsx", R"(<tileset name="props" tilewidth="16" tileheight="16"><image source="tiles.ppm"/>
            <tile id="0" type="Coin"><properties><property name="value" type="int" value="5"/></properties>
            <animation><frame tileid="0" duration="100"/><frame tileid="3" duration="100"/></animation></tile></tileset>)");
        add("map.tmx", map);
    }

    void add(const std::string& name, std::string content) const {
        memory->add("game/" + name, std::move(content));
    }
    LevelOptions options(HotReload hot_reload = HotReload::Off) const {
        return {.load = {memory}, .hot_reload = hot_reload, .watch_interval = {}};
    }
    Level level(HotReload hot_reload = HotReload::Off) const {
        return *load_level("game/map.tmx", options(hot_reload));
    }
};

/// Reads from `files`, after calling a hook that may throw or return an error.
struct InterceptedFiles : FileSystem {
    std::shared_ptr<const FileSystem> files;
    std::function<Result<>(const std::string& path)> before_read;

    InterceptedFiles(std::shared_ptr<const FileSystem> source, decltype(before_read) hook)
        : files(std::move(source)), before_read(std::move(hook)) {}
    Result<std::string> read(const std::string& path, std::size_t max_bytes) const override {
        return before_read(path).and_then([&](Success) { return files->read(path, max_bytes); });
    }
    Result<std::vector<std::string>> list(const std::string& directory) const override {
        return files->list(directory);
    }
};

/// Returns `text` with the first occurrence of `from` replaced.
inline std::string replace_first(std::string text, const std::string& from, const std::string& to) {
    return text.replace(text.find(from), from.size(), to);
}

inline TileRef terrain(const Level& level, TileId id) {
    return {level.map().find_tileset("terrain"), id};
}

/// Counts the factories that run, and records the live entities.
struct SpawnRecorder {
    std::vector<Entity> live_entities;
    int factory_call_count = 0;
    Spawner spawner;

    SpawnRecorder() {
        const auto record = [this](const Spawn& spawn) {
            live_entities.push_back(spawn.entity);
            ++factory_call_count;
        };
        for (const char* name : {"Switch", "Door", "Coin"})
            spawner.on(name, record);
        spawner.on_tile("Spike", record);
        spawner.destroy = [this](Entity entity) { std::erase(live_entities, entity); };
    }
};

/// Returns the object ids of the events of one kind.
inline std::vector<int> list_object_ids(std::span<const LevelEvent> events, Kind kind) {
    std::vector<int> ids;
    for (const LevelEvent& event : events)
        if (event.kind == kind)
            ids.push_back(static_cast<int>(event.source.object));
    return ids;
}

inline std::vector<std::string> list_problems(std::span<const LevelEvent> events) {
    std::vector<std::string> problems;
    for (const LevelEvent& event : events)
        if (event.problem)
            problems.push_back(event.problem->text());
    return problems;
}

/// Updates until an event of that kind occurs, and returns the events of that update.
template <class LevelOrWorld>
std::vector<LevelEvent> wait_for_event(LevelOrWorld& target, Kind kind) {
    for (int attempt = 0; attempt < 20'000; ++attempt) {
        if (const auto events = target.update({}); !list_object_ids(events, kind).empty())
            return {events.begin(), events.end()};
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
    ADD_FAILURE() << "timeout waiting for the event";
    return {{.problem = std::make_shared<Diagnostic>()}};
}

inline std::size_t count_quads(const DrawList& list) {
    std::size_t count = 0;
    for (const DrawCommand& command : list)
        if (const auto* quads = std::get_if<DrawQuads>(&command.payload))
            count += quads->instances.size();
    return count;
}

inline const Camera full_map_camera{{0, 0, 64, 64}, {32, 32}};

} // namespace tz::test
