#include "support/level_maps.hpp"
#include "support/temporary_directory.hpp"

#include <terrazzo/format/save.hpp>

#include <future>
#include <regex>

namespace tz::test {
namespace {

TEST(BackgroundLoad, ReportsProgressAndDecodesOffTheMainThread) {
    LevelOptions options = LevelFixture().options();
    std::promise<std::thread::id> preload_thread;
    std::promise<void> may_continue;
    options.images.preload = [&](const Map&, const ImageHooks::ProgressCallback& report_progress,
                                 const Executor&) {
        report_progress(0.5);
        preload_thread.set_value(std::this_thread::get_id());
        may_continue.get_future().wait();
    };
    LevelLoad load("game/map.tmx", options);
    EXPECT_NE(preload_thread.get_future().get(), std::this_thread::get_id());
    EXPECT_FALSE(load.ready());
    EXPECT_THAT(load.progress(), ::testing::AllOf(::testing::Gt(0.5), ::testing::Lt(1)));
    may_continue.set_value();
    EXPECT_TRUE(load.take()->map().find_layer("Things"));
    EXPECT_EQ(load.progress(), 1);
}

TEST(BackgroundLoad, RunsOnTheGamesJobsAndCanBeCancelled) {
    std::vector<std::function<void()>> jobs;
    int preloads = 0;
    LevelOptions options = LevelFixture().options();
    options.jobs = [&](std::function<void()> job) { jobs.push_back(std::move(job)); };
    options.images.preload = [&](const Map&, const ImageHooks::ProgressCallback&, const Executor&) {
        ++preloads;
    };
    LevelLoad completed("game/map.tmx", options);
    LevelLoad cancelled("game/map.tmx", options);
    static_cast<void>(LevelLoad("game/map.tmx", options));
    cancelled.cancel();
    EXPECT_FALSE(completed.ready());
    for (const auto& job : jobs)
        std::thread(job).join();
    EXPECT_TRUE(completed.ready() && completed.take());
    EXPECT_THAT(cancelled.take().error().message, HasSubstr("cancelled"));
    EXPECT_EQ(preloads, 1);
    EXPECT_EQ(LevelLoad("game/none.tmx", options).take().error().file, "game/none.tmx");
}

TEST(HotReload, ReportsWhatChangedAndKeepsTheGamesEdits) {
    const LevelFixture files;
    SpawnRecorder recorder;
    Level level = files.level(HotReload::On);
    Level instance = level.instance();
    level.spawn(recorder.spawner);
    const Entity door = level.entity_of(ObjectId{2});
    level.remove(level.entity_of(ObjectId{3}));
    ASSERT_TRUE(set_tile(level.map(), "Ground", {0, 0}, terrain(level, 1)));
    level.update({});

    files.add("map.tmx", MapText{R"(<object id="2" type="Door" x="99"/><object id="4" type="Door"/>
                                    <object id="3" gid="5" x="32" y="32" width="16" height="16"/>)"});
    const auto events = wait_for_event(level, Kind::Reloaded);
    EXPECT_THAT(list_object_ids(events, Kind::ObjectAdded), ElementsAre(4));
    EXPECT_THAT(list_object_ids(events, Kind::ObjectChanged), ElementsAre(2));
    EXPECT_THAT(list_object_ids(events, Kind::ObjectRemoved), ElementsAre(1));
    EXPECT_THAT(recorder.live_entities, ElementsAre(door, level.entity_of(ObjectId{4})));
    EXPECT_EQ(tile_at(level.map(), "Ground", {0, 0}), terrain(level, 1));
    EXPECT_THAT(list_object_ids(instance.update({}), Kind::ObjectAdded), ElementsAre(4));
}

TEST(HotReload, FollowsTilesetsImagesAndTheProject) {
    const LevelFixture files;
    const auto project = [](const std::string& hp) {
        return R"({"propertyTypes":[{"type":"class","name":"Door","useAs":["object"],
                   "members":[{"name":"hp","type":"int","value":)" +
               hp + "}]}]}";
    };
    files.add("game.tiled-project", project("1"));
    LevelOptions options = files.options(HotReload::On);
    options.load.project = *Loader(options.load).load_project("game/game.tiled-project");
    std::vector<std::string> forgotten;
    options.images.forget = [&](const std::string& path) { forgotten.push_back(path); };
    Level level = *load_level("game/map.tmx", options);
    EXPECT_EQ(level.colliders().type_at({0, 3}), CollisionType::Solid);

    files.add("terrain.tsx", make_terrain_tileset("0"));
    wait_for_event(level, Kind::Reloaded);
    EXPECT_EQ(level.colliders().type_at({0, 3}), CollisionType::None);
    files.add("tiles.ppm", "P6 64 32 255\n" + std::string(64 * 32 * 3, 'y'));
    wait_for_event(level, Kind::Reloaded);
    EXPECT_EQ(terrain(level, 0).tileset->tile_count(), 8U);
    EXPECT_THAT(forgotten, ::testing::Contains("game/tiles.ppm"));
    files.add("game.tiled-project", project("2"));
    EXPECT_THAT(list_object_ids(wait_for_event(level, Kind::Reloaded), Kind::ObjectChanged), ElementsAre(2));
}

TEST(HotReload, ABrokenFileLeavesTheOldLevelRunning) {
    const LevelFixture files;
    Level level = files.level(HotReload::On);
    const std::string image = *files.memory->read("game/tiles.ppm", FileSystem::whole_file);
    files.add("tiles.ppm", "");
    EXPECT_EQ(wait_for_event(level, Kind::Problem).back().problem->file, "game/tiles.ppm");
    EXPECT_EQ(terrain(level, 0).tileset->tile_count(), 4U);
    files.add("tiles.ppm", image);
    wait_for_event(level, Kind::Reloaded);
    files.add("map.tmx", std::string(MapText{}).substr(0, 150));
    EXPECT_EQ(wait_for_event(level, Kind::Problem).front().problem->file, "game/map.tmx");
    files.add("map.tmx", MapText{.tilesets = R"(<tileset firstgid="1" source="new.tsx"/>)"});
    EXPECT_THAT(wait_for_event(level, Kind::Problem).front().problem->message, HasSubstr("new.tsx"));
    EXPECT_TRUE(level.map().find_object(ObjectId{1}));
    files.add("new.tsx", make_terrain_tileset());
    EXPECT_THAT(list_object_ids(wait_for_event(level, Kind::Reloaded), Kind::ObjectRemoved),
                ElementsAre(1, 2, 3));
}

TEST(HotReload, EditsAndRemovalsApplyAgainWhenTheirTargetsReturn) {
    for (const bool has_ids : {true, false}) {
        const auto to_file = [&](const std::string& text) {
            return has_ids ? text : std::regex_replace(text, std::regex(R"( id="\d+")"), "");
        };
        const std::string objects = R"(<object id="1" type="Door" x="1"/><object id="2" type="Door" x="2"/>)";
        const LevelFixture files(to_file(MapText{objects}));
        SpawnRecorder recorder;
        Level level = files.level(HotReload::On);
        level.spawn(recorder.spawner);
        level.remove(level.entity_of(ObjectId{1}));
        const Entity second_door = level.entity_of(ObjectId{2});
        ASSERT_TRUE(clear_tile(level.map(), "Ground", {1, 3}));

        files.add("map.tmx", to_file(R"(<map width="4" height="4" tilewidth="16" tileheight="16">
            <objectgroup id="2" name="Things"><object id="2" type="Door" x="2"/></objectgroup></map>)"));
        EXPECT_THAT(list_problems(wait_for_event(level, Kind::Reloaded)), ElementsAre(HasSubstr("Ground")));
        EXPECT_THAT(recorder.live_entities, ElementsAre(second_door));
        ASSERT_TRUE(level.restore(level.snapshot(), Entities::Keep));

        files.add("map.tmx", to_file(MapText{objects}));
        wait_for_event(level, Kind::Reloaded);
        EXPECT_THAT(recorder.live_entities, ElementsAre(second_door));
        EXPECT_EQ(level.entity_of(ObjectId{2}), second_door);
        EXPECT_TRUE(tile_at(level.map(), "Ground", {0, 3}));
        EXPECT_FALSE(tile_at(level.map(), "Ground", {1, 3}));
    }
}

TEST(HotReload, DoesNotRepeatEditsThatTheFileContains) {
    const LevelFixture files;
    SpawnRecorder recorder;
    Level level = files.level(HotReload::On);
    level.spawn(recorder.spawner);
    for (std::size_t count = 1; count <= 3; ++count) {
        level.map().add_layer({"Added", ObjectLayer({{.class_name = "Door"}})});
        level.update({});
        files.add("map.tmx", *map_text(level.map(), "game/map.tmx"));
        EXPECT_TRUE(list_object_ids(wait_for_event(level, Kind::Reloaded), Kind::Spawned).empty());
        EXPECT_EQ(level.map().layers.size(), 2 + count);
        EXPECT_EQ(level.map().objects_of_class("Door").size(), 1 + count);
    }
}

TEST(HotReload, AnExceptionOfTheFileSystemReachesUpdate) {
    const LevelFixture files;
    std::atomic<bool> should_throw = false;
    LevelOptions options = files.options(HotReload::On);
    options.load.files =
        std::make_shared<InterceptedFiles>(files.memory, [&](const std::string&) -> Result<> {
            if (should_throw.exchange(false))
                throw std::runtime_error("corrupt archive");
            return Success{};
        });
    should_throw = true;
    LevelLoad load("game/map.tmx", options);
    while (!load.ready())
        std::this_thread::yield();
    EXPECT_THROW(static_cast<void>(load.take()), std::runtime_error);

    Level level = *load_level("game/map.tmx", options);
    should_throw = true;
    EXPECT_THROW(wait_for_event(level, Kind::Reloaded), std::runtime_error);
    files.add("map.tmx", MapText{});
    EXPECT_THAT(list_object_ids(wait_for_event(level, Kind::Reloaded), Kind::ObjectRemoved),
                ElementsAre(1, 2, 3));
}

TEST(HotReload, WatchesTheDisk) {
    const TemporaryDirectory directory;
    MapText text{.tilesets = "", .cells = "0,0,0,0, 0,0,0,0, 0,0,0,0, 0,0,0,0"};
    Level level = *load_level(directory.write("map.tmx", std::string(text)), {.hot_reload = HotReload::On});
    text.objects = R"(<object id="7"/>)";
    directory.write("map.tmx", std::string(text));
    EXPECT_THAT(list_object_ids(wait_for_event(level, Kind::Reloaded), Kind::ObjectAdded), ElementsAre(7));
}

} // namespace
} // namespace tz::test
