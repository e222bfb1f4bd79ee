// The time until `SdlRenderer::draw` returns, list included, against hand-written loops of `SDL_RenderCopyF`,
// on SDL's OpenGL renderer. The view is 1920×1080 and scrolls into uncached areas, so the mean includes
// compositing and uploading pages. The timed frames go to a small target, since rasterizing is not measured.
//  - frame.sdl_submit: the tile layers of orthogonal maps at least that large, at zooms of 2 and 1/2.
//  - frame.sdl_submit_far: a full layer of 4096×4096 cells at a zoom of 1/8.
//  - frame.sprites: 10,000 moving, tinted sprites, against sorting them by y and copying each.

#include "frame.hpp"
#include "game_maps.hpp"
#include "sdl_context.hpp"

#include <terrazzo/adapters/sdl.hpp>
#include <terrazzo/grid/bounds.hpp>

#include <cstdio>
#include <ranges>

namespace tz::bench {
namespace {

using DrawFrame = std::function<void(const Camera&, std::chrono::milliseconds)>;

class SubmitTimer {
public:
    SdlContext sdl;

    /// The least of three means. `make_drawer` returns a `DrawFrame` without cached state.
    double measure_frame_seconds(const IntRect& area, double zoom, int frame_count,
                                 const std::function<DrawFrame()>& make_drawer) const {
        SDL_SetRenderTarget(sdl.renderer(), nullptr);
        const SDL_Rect viewport{0, 0, screen.width, screen.height};
        SDL_RenderSetViewport(sdl.renderer(), &viewport);
        std::chrono::duration<double> best = std::chrono::hours(1);
        for (int run = 0; run < 3; ++run) {
            const DrawFrame draw = make_drawer();
            std::chrono::duration<double> total{};
            for (int frame = -warm_up_frame_count; frame < frame_count; ++frame) {
                const Camera camera = make_scrolling_camera(area, zoom, frame);
                const auto start = std::chrono::steady_clock::now();
                draw(camera, std::chrono::milliseconds(16 * (frame + warm_up_frame_count)));
                if (frame >= 0)
                    total += std::chrono::steady_clock::now() - start;
                sdl.finish_frame();
            }
            best = std::min(best, total);
        }
        return best.count() / frame_count;
    }

    /// Throws if more than a hundredth of the pixels differ.
    void check_equal_pictures(const Camera& camera, const DrawFrame& baseline,
                              const DrawFrame& terrazzo) const {
        SDL_SetRenderTarget(sdl.renderer(), full_target_);
        const auto capture = [&](const DrawFrame& draw) {
            sdl.finish_frame();
            draw(camera, {});
            return sdl.finish_frame(screen);
        };
        const Canvas expected = capture(baseline);
        for (int frame = 0; frame < warm_up_frame_count; ++frame)
            capture(terrazzo);
        const Canvas actual = capture(terrazzo);
        const auto is_different = [](const auto& pair) {
            const auto& [a, b] = pair;
            return std::abs(a.r - b.r) + std::abs(a.g - b.g) + std::abs(a.b - b.b) > 12;
        };
        if (std::ranges::count_if(std::views::zip(expected.pixels(), actual.pixels()), is_different) >
            screen.area() / 100)
            throw std::runtime_error("SdlRenderer and its baseline drew different pictures");
    }

    DrawFrame make_terrazzo_drawer(const Map& map, const ImageCache& images,
                                   std::span<const Sprite> sprites = {}) const {
        return [scene = std::make_shared<Scene>(map),
                renderer = std::make_shared<SdlRenderer>(sdl.renderer(), images),
                sprites](const Camera& camera, std::chrono::milliseconds time) {
            scene->set_time(time);
            renderer->draw(scene->frame(camera, {.sprites = sprites, .background = false}));
        };
    }

private:
    SDL_Texture* full_target_ = sdl.make_target(screen);
};

/// Flat arrays of cells, and a table of textures and rectangles by tile.
class CopyLoop {
public:
    CopyLoop(const SdlContext& sdl, const Map& map, const ImageCache& images)
        : sdl_(sdl), map_(map), scene_(map) {
        for (const TileRef& tile : map.palette()) {
            if (tile.data() && !tile.data()->animation.empty())
                animated_indices_.push_back(tiles_.size());
            tiles_.push_back(make_tile(tile, images));
            overhang_ = united(overhang_, tiles_.back().area);
        }
        for_each_layer(map.layers, [&](const Layer& layer, const LayerStyle& style) {
            if (style.visible && layer.tiles())
                layer.tiles()->read(map.layout.valid_cells(), layers_.emplace_back(map.layout.size.area()));
        });
    }
    CopyLoop(const CopyLoop&) = delete;
    CopyLoop& operator=(const CopyLoop&) = delete;
    ~CopyLoop() { std::ranges::for_each(textures_ | std::views::values, SDL_DestroyTexture); }

    void draw(const Camera& camera, std::chrono::milliseconds time, const ImageCache& images) {
        scene_.set_time(time);
        for (const std::size_t index : animated_indices_)
            tiles_[index] = make_tile(scene_.get_current_frame(map_.palette()[index]), images);
        const Rect view = camera.view().visible_area();
        const auto [width, height] = to_vec2(map_.layout.tile_size);
        const IntRect cells =
            intersection(map_.layout.valid_cells(),
                         IntRect::from_edges(floor_to_int((view.x - overhang_.right()) / width) + 1,
                                             floor_to_int((view.y - overhang_.bottom()) / height) + 1,
                                             ceil_to_int((view.right() - overhang_.x) / width),
                                             ceil_to_int((view.bottom() - overhang_.y) / height)));
        for (const std::vector<Cell>& layer : layers_)
            for (int y = cells.y; y < cells.bottom(); ++y)
                for (int x = cells.x; x < cells.right(); ++x)
                    if (const Cell cell = layer[static_cast<std::size_t>(y) * map_.layout.size.width + x];
                        !cell.empty())
                        copy_cell(cell, {x * width - view.x, y * height - view.y}, camera.zoom);
    }

private:
    struct TileCopy {
        SDL_Texture* texture = nullptr;
        SDL_Rect source{};
        Rect area; ///< From the cell's top-left corner.
    };

    TileCopy make_tile(const TileRef& tile, const ImageCache& images) {
        if (!tile)
            return {};
        const auto [image, source] = tile.tileset->get_image(tile.id);
        SDL_Texture*& texture = textures_[image];
        if (!texture)
            texture = sdl_.make_texture(*images.get(*image));
        const IntRect area{0, map_.layout.tile_size.height - source.height, source.width, source.height};
        return {texture,
                {source.x, source.y, source.width, source.height},
                to_rect(area.moved(tile.tileset->tile_offset))};
    }

    void copy_cell(Cell cell, Vec2 corner, double zoom) const {
        const auto& [texture, source, area] = tiles_[cell.index()];
        const SDL_FRect to{static_cast<float>((corner.x + area.x) * zoom),
                           static_cast<float>((corner.y + area.y) * zoom),
                           static_cast<float>(area.width * zoom), static_cast<float>(area.height * zoom)};
        if (cell.flips() == Flips::None) {
            SDL_RenderCopyF(sdl_.renderer(), texture, &source, &to);
            return;
        }
        const bool is_transposed = has(cell.flips(), Flips::Diagonal);
        const bool mirrors_x = has(cell.flips(), is_transposed ? Flips::Vertical : Flips::Horizontal);
        const bool mirrors_y =
            is_transposed ? !has(cell.flips(), Flips::Horizontal) : has(cell.flips(), Flips::Vertical);
        SDL_RenderCopyExF(sdl_.renderer(), texture, &source, &to, is_transposed ? 90 : 0, nullptr,
                          static_cast<SDL_RendererFlip>((mirrors_x ? SDL_FLIP_HORIZONTAL : 0) |
                                                        (mirrors_y ? SDL_FLIP_VERTICAL : 0)));
    }

    const SdlContext& sdl_;
    const Map& map_;
    Scene scene_;
    std::map<const ImageRef*, SDL_Texture*> textures_;
    std::vector<TileCopy> tiles_;
    std::vector<std::size_t> animated_indices_;
    Rect overhang_;
    std::vector<std::vector<Cell>> layers_;
};

bool suits_copy_loop(const Map& map) {
    const auto has_plain_image = [](const TileRef& tile) {
        return !tile ||
               (tile.tileset->render_size == RenderSize::Tile && tile.tileset->get_image(tile.id).image);
    };
    return is_large_xml_map(map) && map.layout.orientation == Orientation::Orthogonal &&
           !map.layout.infinite && map.layout.render_order == RenderOrder::RightDown &&
           std::ranges::all_of(map.palette(), has_plain_image);
}

void measure_real_maps(const Arguments& arguments, const SubmitTimer& timer) {
    std::vector<double> ratios;
    for (Map& map : load_matching_maps(arguments, 10, suits_copy_loop)) {
        for_each_layer(map.layers, [](Layer& layer, const LayerStyle&) {
            layer.style = {.visible = layer.style.visible && (layer.tiles() || layer.group())};
        });
        const ImageCache images;
        const IntRect area = picture_bounds(map);
        CopyLoop loop(timer.sdl, map, images);
        const DrawFrame baseline = [&](const Camera& camera, std::chrono::milliseconds time) {
            loop.draw(camera, time, images);
        };
        const auto make_drawer = [&] { return timer.make_terrazzo_drawer(map, images); };
        timer.check_equal_pictures(make_scrolling_camera(area, 2, 0), baseline, make_drawer());
        for (const double zoom : {2.0, 0.5}) {
            const double seconds = timer.measure_frame_seconds(area, zoom, scroll_frame_count, make_drawer);
            ratios.push_back(timer.measure_frame_seconds(area, zoom, scroll_frame_count, [&] {
                return DrawFrame(baseline);
            }) / seconds);
            if (arguments.verbose)
                std::fprintf(stderr, "%6.1f us %5.1fx at zoom %.1f  %s\n", 1e6 * seconds, ratios.back(), zoom,
                             map.path.c_str());
        }
    }
    report("frame.sdl_submit", geometric_mean(ratios));
}

void measure_far_view(const SubmitTimer& timer) {
    const ImageCache images;
    const RandomTileMap tile_map(4096, {1}, images);
    const IntRect area = picture_bounds(tile_map.map);
    SDL_Texture* atlas = timer.sdl.make_texture(*images.get(tile_map.map.tilesets()[0]->image));
    const DrawFrame baseline = [&](const Camera& camera, std::chrono::milliseconds) {
        timer.sdl.copy_cells(tile_map, atlas, camera);
    };
    const auto make_drawer = [&] { return timer.make_terrazzo_drawer(tile_map.map, images); };
    timer.check_equal_pictures(make_scrolling_camera(area, 0.125, 0), baseline, make_drawer());
    report("frame.sdl_submit_far", timer.measure_frame_seconds(area, 0.125, 1, [&] {
        return DrawFrame(baseline);
    }) / timer.measure_frame_seconds(area, 0.125, scroll_frame_count, make_drawer));
}

void measure_sprites(const SubmitTimer& timer) {
    const ImageCache images;
    const RandomTileMap tile_map(1, {}, images);
    const ImageRef& sheet = tile_map.map.tilesets()[0]->image;
    SDL_Texture* atlas = timer.sdl.make_texture(*images.get(sheet));
    struct Actor {
        float x;
        float y;
        TileId tile;
        Color tint;
    };
    std::minstd_rand random(3);
    const auto random_below = [&](int limit) {
        return static_cast<int>(random() % static_cast<unsigned>(limit));
    };
    const auto random_byte = [&] { return static_cast<std::uint8_t>(random_below(256)); };
    std::vector<Actor> actors(10'000);
    std::vector<Sprite> sprites;
    sprites.reserve(actors.size());
    for (Actor& actor : actors) {
        actor = {static_cast<float>(random_below(screen.width)),
                 static_cast<float>(random_below(screen.height)),
                 static_cast<TileId>(random_below(64)),
                 {random_byte(), random_byte(), random_byte()}};
        const auto [x, y, width, height] = SdlContext::get_source(actor.tile);
        sprites.push_back({.quad = {&sheet, {x, y, width, height}}, .paint = {.tint = actor.tint}});
    }
    const auto get_y = [&](std::size_t index, std::chrono::milliseconds time) {
        const std::int64_t frame = time.count() / 16;
        return actors[index].y + static_cast<float>((static_cast<std::int64_t>(index % 5) - 2) * frame);
    };

    std::vector<Actor> sorted;
    const DrawFrame baseline = [&](const Camera&, std::chrono::milliseconds time) {
        sorted = actors;
        for (std::size_t i = 0; i < sorted.size(); ++i)
            sorted[i].y = get_y(i, time);
        std::ranges::stable_sort(sorted, {}, &Actor::y);
        for (const auto& [x, y, tile, tint] : sorted) {
            const SDL_Rect from = SdlContext::get_source(tile);
            const SDL_FRect to{x, y, tile_side, tile_side};
            SDL_SetTextureColorMod(atlas, tint.r, tint.g, tint.b);
            SDL_RenderCopyF(timer.sdl.renderer(), atlas, &from, &to);
        }
    };
    const auto make_drawer = [&]() -> DrawFrame {
        return [&, draw = timer.make_terrazzo_drawer(tile_map.map, images, sprites)](
                   const Camera& camera, std::chrono::milliseconds time) {
            for (std::size_t i = 0; i < sprites.size(); ++i)
                sprites[i].position = {actors[i].x, get_y(i, time)};
            draw(camera, time);
        };
    };
    const IntRect area{0, 0, screen.width, screen.height};
    timer.check_equal_pictures(make_scrolling_camera(area, 1, 0), baseline, make_drawer());
    report("frame.sprites", timer.measure_frame_seconds(area, 1, 20, [&] { return DrawFrame(baseline); }) /
                                timer.measure_frame_seconds(area, 1, 20, make_drawer));
}

} // namespace

void measure_sdl_submit(const Arguments& arguments) {
    const SubmitTimer timer;
    if (is_selected(arguments, "sdl_submit"))
        measure_real_maps(arguments, timer);
    if (is_selected(arguments, "sdl_submit_far"))
        measure_far_view(timer);
    if (is_selected(arguments, "sprites"))
        measure_sprites(timer);
}

} // namespace tz::bench
