#include "support/level_maps.hpp"

#include <terrazzo/collide/mover.hpp>

#include <format>

namespace tz::test {
namespace {

/// Forty maps in a row, placed by a pattern.
struct MapRow : LevelFixture {
    MapRow() {
        for (int x = 0; x < 40; ++x)
            add("m_" + std::to_string(x) + "_0.tmx", MapText{linked_objects});
        add("row.world",
            R"({"patterns":[{"regexp":"m_(\\d+)_(\\d+)\\.tmx","multiplierX":64,"multiplierY":64}]})");
    }

    StreamedWorld world(HotReload hot_reload = HotReload::Off, const Placement& placement = {}) const {
        LevelOptions level_options = options(hot_reload);
        level_options.placement = placement;
        return *stream_world("game/row.world", level_options, {.load_margin = 8, .unload_margin = 64});
    }
};

Rect get_map_center(int column) {
    return {column * 64 + 24.0, 24, 16, 16};
}

std::vector<int> list_loaded_columns(const StreamedWorld& world) {
    std::vector<int> columns;
    for (const WorldLevel& loaded : world.levels())
        columns.push_back(floor_to_int(loaded.offset.x / 64));
    std::ranges::sort(columns);
    return columns;
}

/// Updates until no more maps load or unload, and returns all events.
std::vector<LevelEvent> update_until_idle(StreamedWorld& world, const std::vector<Rect>& focus) {
    world.set_focus(focus);
    std::vector<LevelEvent> all;
    for (bool busy = true; busy; std::this_thread::yield()) {
        const auto events = world.update({});
        EXPECT_LE(list_object_ids(events, Kind::MapLoaded).size() +
                      list_object_ids(events, Kind::MapUnloaded).size(),
                  1U);
        all.insert(all.end(), events.begin(), events.end());
        busy = !events.empty() || world.loading();
    }
    return all;
}

TEST(Streaming, FollowsEachFocusWithAMargin) {
    StreamedWorld world = MapRow().world();
    update_until_idle(world, {get_map_center(3), get_map_center(20).grown(20)});
    EXPECT_THAT(list_loaded_columns(world), ElementsAre(3, 19, 20, 21));
    EXPECT_EQ(terrain(*world.levels()[0].level, 0), terrain(*world.levels()[1].level, 0));
    update_until_idle(world, {get_map_center(4)});
    EXPECT_THAT(list_loaded_columns(world), ElementsAre(3, 4));
    EXPECT_TRUE(update_until_idle(world, {get_map_center(3)}).empty());
    update_until_idle(world, {get_map_center(5), {NAN, 0, 1, 1}});
    EXPECT_THAT(list_loaded_columns(world), ElementsAre(4, 5));
}

TEST(Streaming, MovesCastsPicksAndSortsAcrossBorders) {
    StreamedWorld world = MapRow().world();
    world.set_focus({0, 0, 100, 64});
    world.finish_loading();
    const MoveResult moved = move_box(world.colliders(), {40, 40, 8, 8}, {50, 1});
    EXPECT_EQ(moved.position, (Vec2{90, 40}));
    EXPECT_EQ(moved.floor->collider.map, &world.level_at({90, 40})->map());
    EXPECT_EQ(cast_ray(world.colliders(), {40, 0}, {96, 96})->point, (Vec2{88, 48}));
    EXPECT_EQ(world.pick({104, 24})->object->id, ObjectId{3});
    EXPECT_EQ(world.pick({104, 24})->level, world.level_at({104, 24}));

    ASSERT_TRUE(move_object(world.level_at({0, 0})->map(), ObjectId{3}, {32, 48}));
    for (const WorldLevel& loaded : world.levels())
        loaded.level->scene().set_sorting("Things", Sorting::ByY);
    const Sprite hero{{64, 40}};
    std::vector<double> order;
    for (const DrawCommand& command : world.frame({{0, 0, 128, 64}, {64, 32}}, {.sprites = {&hero, 1}})) {
        if (const auto* quads = std::get_if<DrawQuads>(&command.payload))
            order.push_back(command.to_screen(quads->instances[0].position).x);
        if (std::holds_alternative<DrawCustom>(command.payload))
            order.push_back(hero.position.x);
    }
    EXPECT_THAT(order, ElementsAre(96, 64, 32));
}

TEST(Streaming, AnchorsTheWholeWorld) {
    StreamedWorld world =
        MapRow().world(HotReload::Off, {.y_axis = YAxis::Up, .anchor = anchor::bottom_right});
    EXPECT_EQ(world.bounds(), (Rect{-2560, 0, 2560, 64}));
    update_until_idle(world, {{-40, 24, 16, 16}});
    EXPECT_EQ(world.level_at({-1, 1})->pose_of(Point{3, 3}).center, (Vec2{-8, 8}));
}

TEST(Streaming, EditsAndRemovedObjectsSurviveUnloadingAndSnapshots) {
    const MapRow row;
    SpawnRecorder recorder;
    StreamedWorld world = row.world();
    world.spawn(recorder.spawner);
    update_until_idle(world, {get_map_center(0)});
    Level& first = *world.level_at({0, 0});
    EXPECT_TRUE(world.remove(first.entity_of(ObjectId{3})));
    ASSERT_TRUE(set_tile(first.map(), "Ground", {1, 1}, terrain(first, 1)));
    for (int column = 0; column < 40; ++column)
        update_until_idle(world, {get_map_center(column)});
    EXPECT_EQ(recorder.live_entities.size(), 6U);
    const std::string saved = world.snapshot("data");

    const auto expect_remembered = [&] {
        update_until_idle(world, {get_map_center(0)});
        Level& reloaded = *world.level_at({0, 0});
        EXPECT_EQ(recorder.live_entities.size(), 2U);
        EXPECT_EQ(tile_at(reloaded.map(), "Ground", {1, 1}), terrain(reloaded, 1));
    };
    expect_remembered();
    world = row.world();
    world.spawn(recorder.spawner);
    EXPECT_FALSE(world.restore(saved.substr(0, saved.size() - 1)));
    EXPECT_EQ(*world.restore(saved), "data");
    expect_remembered();
    EXPECT_THAT(StreamedWorld({"game/row.world"}).restore(saved).error().message, HasSubstr("m_0_0.tmx"));
}

TEST(Streaming, ABrokenMapLoadsOnceItIsRepaired) {
    const MapRow row;
    row.add("m_1_0.tmx", "<map");
    StreamedWorld world = row.world(HotReload::On);
    EXPECT_EQ(list_object_ids(update_until_idle(world, {{0, 0, 160, 64}}), Kind::Problem).size(), 1U);
    EXPECT_THAT(list_loaded_columns(world), ElementsAre(0, 2));
    row.add("m_1_0.tmx", MapText{});
    wait_for_event(world, Kind::MapLoaded);
    EXPECT_THAT(list_loaded_columns(world), ElementsAre(0, 1, 2));
    row.add("m_2_0.tmx", MapText{});
    EXPECT_EQ(world.world().maps[wait_for_event(world, Kind::Reloaded).front().map].path, "game/m_2_0.tmx");
}

TEST(Streaming, ReloadsAListedWorldAndMeasuresMapsWithoutASize) {
    const MapRow row;
    const std::string kept = R"({"fileName":"m_0_0.tmx","x":0,"y":0,"width":64,"height":64}]})";
    row.add("row.world", R"({"maps":[)" + kept);
    StreamedWorld world = row.world(HotReload::On);
    const std::vector<Rect> focus{get_map_center(0), get_map_center(5)};
    update_until_idle(world, focus);
    const Level* first = world.level_at({0, 0});
    row.add("row.world", R"({"maps":[{"fileName":"m_1_0.tmx","x":320,"y":0},)" + kept);
    wait_for_event(world, Kind::WorldReloaded);
    update_until_idle(world, focus);
    EXPECT_THAT(list_loaded_columns(world), ElementsAre(0, 5));
    EXPECT_EQ(world.level_at({0, 0}), first);
}

/// Builds a wall in the first map, and moves the focus away.
void build_wall_and_unload(StreamedWorld& world) {
    update_until_idle(world, {get_map_center(0)});
    Level& first = *world.level_at({0, 0});
    EXPECT_TRUE(set_tile(first.map(), "Ground", {1, 1}, terrain(first, 1)));
    update_until_idle(world, {get_map_center(9)});
}

bool has_wall(StreamedWorld& world) {
    update_until_idle(world, {get_map_center(0)});
    const Level* first = world.level_at({0, 0});
    return first && tile_at(first->map(), "Ground", {1, 1}) == terrain(*first, 1);
}

const std::string without_ground = R"(<map width="4" height="4" tilewidth="16" tileheight="16"/>)";

TEST(Streaming, ASnapshotThatDoesNotFitAnUnloadedMapChangesNothing) {
    const MapRow row;
    StreamedWorld played = row.world();
    build_wall_and_unload(played);
    row.add("m_0_0.tmx", without_ground);
    StreamedWorld world = row.world();
    update_until_idle(world, {get_map_center(3)});
    const Result<std::string> restored = world.restore(played.snapshot());
    ASSERT_FALSE(restored);
    EXPECT_THAT(restored.error().text(), AllOf(HasSubstr("m_0_0.tmx"), HasSubstr("Ground")));
    EXPECT_THAT(list_loaded_columns(world), ElementsAre(3));
    EXPECT_EQ(world.snapshot(), row.world().snapshot());
}

TEST(Streaming, ABrokenOrChangedMapKeepsItsEditsInSnapshots) {
    for (const std::string& damaged : {without_ground, std::string("<map")}) {
        const MapRow row;
        StreamedWorld world = row.world();
        build_wall_and_unload(world);
        row.add("m_0_0.tmx", damaged);
        EXPECT_EQ(list_object_ids(update_until_idle(world, {get_map_center(0)}), Kind::Problem).size(), 1U);
        const std::string saved = world.snapshot();
        row.add("m_0_0.tmx", MapText{});
        ASSERT_TRUE(world.restore(saved));
        EXPECT_TRUE(has_wall(world));
    }
}

TEST(Streaming, AMapThatLeavesTheWorldsFileReturnsWithItsEdits) {
    const MapRow row;
    StreamedWorld world = row.world(HotReload::On);
    build_wall_and_unload(world);
    const std::string original = *row.memory->read("game/row.world", FileSystem::whole_file);
    row.add("row.world", R"({"maps":[]})");
    wait_for_event(world, Kind::WorldReloaded);
    row.add("row.world", original);
    wait_for_event(world, Kind::WorldReloaded);
    EXPECT_TRUE(has_wall(world));
}

/// A solid row of 2304 pixels that extends to the left of its origin.
std::string make_infinite_map() {
    std::string chunks;
    for (int x = -128; x <= 0; x += 16)
        chunks += std::format(
            R"(<chunk x="{}" y="0" width="16" height="1">2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2</chunk>)", x);
    return R"(<map infinite="1" width="4" height="4" tilewidth="16" tileheight="16">
        <tileset firstgid="1" source="terrain.tsx"/><layer id="1" name="Ground"><data encoding="csv">)" +
           chunks + "</data></layer></map>";
}

TEST(Streaming, AnInfiniteMapCoversItsCellsWhateverTheWorldDeclares) {
    const LevelFixture files(make_infinite_map());
    for (const Size declared : {Size{}, Size{64, 64}}) {
        StreamedWorld world({"game/a.world", {{"game/map.tmx", {0, 0, declared.width, declared.height}}}},
                            files.options());
        update_until_idle(world, {{-2000, -10, 8, 10}});
        ASSERT_NE(world.level_at({-2000, 8}), nullptr);
        EXPECT_EQ(world.bounds().x, -2048);

        Level& level = *world.levels().front().level;
        ASSERT_TRUE(fill_tiles(level.map(), "Ground", {-500, 0, 400, 1}, terrain(level, 1)));
        EXPECT_TRUE(update_until_idle(world, {{-2000, -10, 8, 10}}).empty());
        EXPECT_TRUE(update_until_idle(world, {{-7900, -10, 8, 10}}).empty());
        StreamedWorld restored(world.world(), files.options());
        ASSERT_TRUE(restored.restore(world.snapshot()));
        update_until_idle(restored, {{-7900, -10, 8, 10}});
        EXPECT_NE(restored.level_at({-7900, 8}), nullptr);
    }
}

TEST(Streaming, NothingEntersAMapThatIsNotLoaded) {
    const MapRow row;
    StreamedWorld world = row.world();
    const Rect box{20, 20, 8, 8};
    EXPECT_EQ(move_box(world.colliders(), box, {0, 100}).position, box.position());
    update_until_idle(world, {get_map_center(0)});
    EXPECT_EQ(move_box(world.colliders(), box, {0, 100}).position, (Vec2{20, 40}));
    EXPECT_EQ(move_box(world.colliders(), box, {100, 0}).position, (Vec2{56, 20}));
    ASSERT_TRUE(world.restore(world.snapshot()));
    EXPECT_EQ(move_box(world.colliders(), box, {0, 100}).position, box.position());

    const StreamedWorld unmeasured({"game/a.world", {{"game/map.tmx"}}}, row.options());
    EXPECT_EQ(move_box(unmeasured.colliders(), box, {0, 100}).position, box.position());
}

TEST(Streaming, RetriesAFailedReadAndReportsItOnce) {
    const MapRow row;
    std::atomic<int> failure_count = 0;
    LevelOptions options = row.options();
    options.load.files =
        std::make_shared<InterceptedFiles>(row.memory, [&](const std::string& path) -> Result<> {
            if (path.ends_with(".tmx") && ++failure_count <= 2)
                return Diagnostic{"Too many open files"};
            return Success{};
        });
    StreamedWorld world = *stream_world("game/row.world", options, {.load_margin = 0});
    EXPECT_THAT(list_problems(update_until_idle(world, {get_map_center(0)})),
                ElementsAre(HasSubstr("Too many")));
    while (world.levels().empty())
        EXPECT_TRUE(list_problems(world.update({})).empty());
}

TEST(Streaming, MeasuresEachMapWithoutASizeOnce) {
    const MapRow row;
    World listed{"game/a.world"};
    for (int i = 0; i < 200; ++i)
        listed.maps.push_back({"game/map.tmx", {i * 64, 0}});
    int read_count = 0;
    LevelOptions options = row.options();
    options.jobs = Executor::make_inline();
    options.load.files = std::make_shared<InterceptedFiles>(row.memory, [&](const std::string& path) {
        read_count += path.ends_with(".tmx") ? 1 : 0;
        return Success{};
    });
    StreamedWorld world(listed, options, {.load_margin = 0});
    world.set_focus(get_map_center(150));
    world.finish_loading();
    EXPECT_THAT(list_loaded_columns(world), ElementsAre(150));
    EXPECT_EQ(world.bounds(), (Rect{0, 0, 200 * 64, 64}));
    EXPECT_EQ(read_count, 201);
}

TEST(Streaming, SpreadsFactoriesOverUpdatesWhenTheTimeBudgetIsSpent) {
    std::string doors;
    for (int id = 1; id <= 100; ++id)
        doors += std::format(R"(<object id="{}" type="Door"/>)", id);
    const LevelFixture files(MapText{doors});
    SpawnRecorder recorder;
    StreamedWorld world({"game/a.world", {{"game/map.tmx", {0, 0, 64, 64}}}}, files.options(),
                        {.time_budget = {}});
    world.spawn(recorder.spawner);
    world.set_focus(get_map_center(0));
    wait_for_event(world, Kind::MapLoaded);
    EXPECT_THAT(recorder.factory_call_count, ::testing::AllOf(::testing::Gt(0), ::testing::Lt(100)));
    EXPECT_TRUE(world.loading());
    world.levels().front().level->map().remove_object(ObjectId{100});
    update_until_idle(world, {get_map_center(0)});
    EXPECT_EQ(recorder.live_entities.size(), 99U);
}

TEST(Streaming, WarnsOfALayerThatNoMapHas) {
    const MapRow row;
    row.add("m_1_0.tmx", MapText{.more_layers = R"(<objectgroup id="3" name="Rare"/>)"});
    LevelOptions options = row.options();
    options.collision.rules = {{{"Rare"}}, {{"Grund"}}};
    StreamedWorld world = *stream_world("game/row.world", options);
    EXPECT_THAT(list_problems(update_until_idle(world, {get_map_center(0)})),
                ElementsAre(HasSubstr("Grund")));
}

TEST(Streaming, AnExceptionOfAFactoryLeavesTheMapLoaded) {
    SpawnRecorder recorder;
    recorder.spawner.on("Door", [](const Spawn&) { throw std::runtime_error("factory failure"); });
    StreamedWorld world = MapRow().world();
    world.spawn(recorder.spawner);
    world.set_focus(get_map_center(0));
    EXPECT_THROW(world.finish_loading(), std::runtime_error);
    EXPECT_EQ(list_object_ids(world.update({}), Kind::MapLoaded).size(), 1U);
    EXPECT_EQ(recorder.live_entities.size(), 2U);
}

TEST(Loading, CallsTheGamesPredicatesOnlyOnItsOwnThread) {
    std::atomic<int> foreign_call_count = 0;
    const auto is_ground = [&, main_thread = std::this_thread::get_id()](const Layer& layer) {
        foreign_call_count += std::this_thread::get_id() == main_thread ? 0 : 1;
        return layer.name == "Ground";
    };
    LevelOptions options = LevelFixture().options();
    options.collision.rules = {{{.predicate = is_ground}}};
    LevelLoad load("game/map.tmx", options);
    while (!load.ready())
        std::this_thread::yield();
    Level level = *load.take();
    EXPECT_EQ(cast_ray(level.colliders(), {8, 0}, {0, 96})->point, (Vec2{8, 48}));
    EXPECT_EQ(foreign_call_count, 0);
}

} // namespace
} // namespace tz::test
