#include "collide/reference.hpp"

#include <terrazzo/image/collider_overlay.hpp>

namespace tz::test {
namespace {

/// One tile, 24×40 and without symmetry, painted exactly where its collision shape is.
std::shared_ptr<Tileset> make_flag_tileset(const ImageCache& images) {
    const Polygon flag{{2, 2}, {22, 2}, {22, 14}, {10, 14}, {10, 36}, {2, 36}};
    Image image({24, 40});
    for (int y = 0; y < 40; ++y)
        for (int x = 0; x < 24; ++x)
            image[{x, y}] = polygon_contains(flag, {x + 0.5, y + 0.5}) ? white : transparent;
    auto tileset =
        std::make_shared<Tileset>(Tileset{.tile_size = {24, 40}, .image = images.add("flag", image)});
    tileset->tile_offset = {3, -5};
    set_shapes(tileset->tiles.declare(0), {make_polygon_shape(flag)});
    return tileset;
}

/// Counts the pixels that are drawn outside the collider, or transparent inside it.
int count_mismatches(const Map& map, const ImageCache& images) {
    Colliders colliders(map, make_tile_and_object_options());
    Picture picture(map);
    picture.area =
        rounded_outward(compute_bounds(outlines_in(colliders, Rect{}.grown(500)).at(0).points)).grown(6);
    picture.sampling = Sampling::Nearest;
    const Image image = *picture.render(images);
    const auto is_solid = [&](Vec2 point) { return !overlaps(colliders, point).empty(); };
    int drawn_count = 0;
    int mismatch_count = 0;
    for (int y = 0; y < picture.area.height; ++y)
        for (int x = 0; x < picture.area.width; ++x) {
            const Vec2 center = to_vec2(picture.area.position() + Point{x, y}) + Vec2{0.5, 0.5};
            const bool is_drawn = image[{x, y}].a != 0;
            drawn_count += is_drawn ? 1 : 0;
            // Drawing snaps to whole pixels, so the two may differ by half a pixel.
            const auto is_consistent = [&](Vec2 offset) {
                return is_solid(center + offset * 0.51) == is_drawn;
            };
            if (!is_consistent({}) && !is_consistent({1, 1}) && !is_consistent({1, -1}) &&
                !is_consistent({-1, 1}) && !is_consistent({-1, -1}))
                ++mismatch_count;
        }
    EXPECT_GT(drawn_count, 40);
    return mismatch_count;
}

TEST(Rendering, AColliderCoversItsTilesPixelsUnderEveryFlipAndOrientation) {
    const ImageCache images;
    for (const RenderSize size : {RenderSize::Tile, RenderSize::Grid})
        for (const Layout& layout : list_layouts({8, 8}))
            for (int flips = 0; flips < 16; ++flips) {
                const std::shared_ptr<Tileset> tileset = make_flag_tileset(images);
                tileset->render_size = size;
                Map map = make_empty_map(layout);
                map.layers[0].style.offset = {7, 4};
                get_ground_layer(map).set({5, 5}, map.cell({tileset, 0}, static_cast<Flips>(flips)));
                EXPECT_EQ(count_mismatches(map, images), 0)
                    << static_cast<int>(layout.orientation) << ", " << flips;
            }
}

TEST(Rendering, AColliderCoversAScaledAndRotatedTileObject) {
    const ImageCache images;
    for (const Layout& layout : list_layouts({8, 8}))
        for (int flips = 0; flips < 16; flips += 4) {
            Map map(layout);
            map.add_object(*map.add_layer({.content = ObjectLayer{}}).objects(),
                           {.flips = static_cast<Flips>(flips),
                            .position{100, 90},
                            .size{40, 30},
                            .rotation = 25,
                            .tile{make_flag_tileset(images), 0}});
            EXPECT_EQ(count_mismatches(map, images), 0)
                << static_cast<int>(layout.orientation) << ", " << flips;
        }
}

TEST(Rendering, OverlaysOutlinesButNotSharedEdges) {
    Map map = make_ascii_map({"    ", " ## ", " P  "});
    map.layers[0].style.visible = false;
    Picture picture(map);
    overlay_colliders(picture);
    const Image image = *picture.render();
    EXPECT_EQ((image[{32, 16}]), (Color{255, 32, 64, 255}));
    EXPECT_EQ((image[{32, 24}].a), 0);
}

} // namespace
} // namespace tz::test
