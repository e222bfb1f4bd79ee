#include "draw/draw_support.hpp"

#include <set>

namespace tz::test {
namespace {

Object generate_object(const std::shared_ptr<Tileset>& tileset) {
    const Vec2 position{8.0 * generate_int(0, 7) + (generate_int(0, 4) == 0 ? 900 : 0),
                        8.0 * generate_int(1, 7)};
    if (generate_int(0, 5) == 0)
        return {.position = position, .size = {4, 4}};
    return {.position = position, .tile = {tileset, static_cast<TileId>(generate_int(0, 99))}};
}

TEST(ObjectBatch, AnUpdatedSceneDrawsTheSameAsANewOne) {
    EXPECT_TRUE(rc::check([] {
        const auto tileset = make_row_tileset();
        Map map({{4, 4}, {16, 16}});
        ObjectLayer& layer =
            *map.add_layer({.content = ObjectLayer{}, .properties = {{"ysort", {generate_int(0, 1) == 1}}}})
                 .objects();
        layer.draw_order = static_cast<DrawOrder>(generate_int(0, 1));
        Scene scene(map);
        const Camera camera = make_camera({0, 0, 64, 64});
        const DrawOptions options{.objects = ObjectKinds::All};
        for (int step = 0; step < 40; ++step) {
            const auto index = static_cast<std::size_t>(generate_int(0, static_cast<int>(layer.size())));
            if (const int operation = generate_int(0, 3); index == layer.size() || operation < 2)
                layer.insert(index, generate_object(tileset));
            else if (operation == 2)
                layer.remove(index);
            else
                layer.edit(index, [&](Object& object) { object = generate_object(tileset); });
            if (generate_int(0, 1) == 0)
                continue;
            Scene reference(map);
            const DrawList& expected = reference.frame(camera, options);
            const DrawList& actual = scene.frame(camera, options);
            RC_ASSERT(actual.size() == expected.size());
            RC_ASSERT(collect_ids(actual) == collect_ids(expected));
            RC_ASSERT(collect_corners(actual) == collect_corners(expected));
        }
    }));
}

TEST(ObjectBatch, TheTwoFiltersAreIndependentAndAChangeEvaluatesOnlyOneObject) {
    const auto tileset = make_row_tileset();
    Map map({{4, 4}, {16, 16}});
    ObjectLayer& layer = *map.add_layer({"Objects", ObjectLayer{}}).objects();
    for (TileId id = 1; id <= 4; ++id)
        map.add_object(layer, {.position = {0, 10.0 * id}, .tile = {tileset, id}});
    Scene scene(map);
    std::set<ObjectId> hidden_ids{ObjectId{1}};
    int call_count = 0;
    scene.set_owner_filter([&](const Object& object) {
        ++call_count;
        return hidden_ids.contains(object.id);
    });
    scene.hide_objects([](const Object& object) { return object.tile.id == 2; });
    const Camera camera = make_camera({0, 0, 64, 64});
    EXPECT_THAT(collect_ids(scene.frame(camera)), ElementsAre(3, 4));

    call_count = 0;
    hidden_ids.clear();
    scene.invalidate_object(ObjectId{1});
    EXPECT_THAT(collect_ids(scene.frame(camera)), ElementsAre(1, 3, 4));
    map.edit_object(ObjectId{4}, [](Object& object) { object.position.y = 15; });
    EXPECT_THAT(collect_ids(scene.frame(camera)), ElementsAre(1, 4, 3));
    EXPECT_EQ(call_count, 2);
}

} // namespace
} // namespace tz::test
