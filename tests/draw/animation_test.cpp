#include "draw/draw_support.hpp"

namespace tz::test {
namespace {

using namespace std::chrono_literals;

TEST(Animation, AFrameStillShowsAtTheInstantItEnds) {
    const std::vector<Frame> frames{{0, 100ms}, {1, 100ms}};
    for (const auto& [time, index] : {std::pair{0ms, 0U}, {100ms, 0U}, {101ms, 1U}, {200ms, 1U}, {201ms, 0U}})
        EXPECT_EQ(find_active_frame(frames, time).index, index) << time.count();
    EXPECT_EQ(find_active_frame(frames, 201ms).until, 300ms);
}

TEST(Animation, AFrameWithoutDurationStopsTheAnimation) {
    const std::vector<Frame> frames{{0, 10ms}, {1, 0ms}, {2, 10ms}};
    EXPECT_EQ(find_active_frame(frames, 10ms).index, 0U);
    EXPECT_EQ(find_active_frame(frames, 1000h).index, 1U);
}

TEST(Animation, CellsObjectsAndSortedTilesShareOneReversibleClock) {
    const auto tileset = make_row_tileset();
    tileset->tiles.declare(1).animation = {{7, 30ms}, {8, 70ms}};
    Map map({{2, 2}, {16, 16}});
    for (const char* name : {"Plain", "Sorted"})
        map.add_layer({name}).tiles()->set(
            {}, map.cell({tileset, 1}, name[0] == 'P' ? Flips::Vertical : Flips::None));
    map.add_object(*map.add_layer({"Objects", ObjectLayer{}}).objects(),
                   {.position = {0, 16}, .tile = {tileset, 1}});
    Scene scene(map);
    scene.set_sorting("Sorted", Sorting::ByY);
    const Camera camera = make_camera({0, 0, 32, 32});

    EXPECT_THAT(collect_ids(scene.frame(camera)), ElementsAre(7, 7, 7));
    scene.advance(31ms);
    EXPECT_THAT(collect_ids(scene.frame(camera)), ElementsAre(8, 8, 8));
    scene.set_time(30ms);
    EXPECT_THAT(collect_ids(scene.frame(camera)), ElementsAre(7, 7, 7));

    scene.set_animation({tileset, 1}, {{2, 10ms}, {3, 50ms}});
    EXPECT_THAT(collect_ids(scene.frame(camera)), ElementsAre(3, 3, 3));
    scene.set_animation({tileset, 1}, {});
    EXPECT_THAT(collect_ids(scene.frame(camera)), ElementsAre(1, 1, 1));
}

} // namespace
} // namespace tz::test
