#include "support/adapter_suite.hpp"

#include <terrazzo/adapters/sdl.hpp>

#ifdef TERRAZZO_TESTS_GL_WINDOW
#include "sdl/gl_window_target.hpp"
#endif

#if TERRAZZO_SDL == 3
#include <SDL3/SDL.h>
#else
#include <SDL.h>
#endif

namespace tz::test {
namespace {

#if TERRAZZO_SDL == 3
constexpr auto set_scale = SDL_SetRenderScale;
#else
constexpr auto set_scale = SDL_RenderSetScale;
#endif

#ifdef _WIN32
constexpr std::array drivers{"software", "opengl", "direct3d"};
#else
constexpr std::array drivers{"software", "opengl", "opengles2"};
#endif

/// One of SDL's renderers, drawing to a texture in a window that is never shown.
class SdlTarget final : public Target {
public:
    SdlTarget(const std::string& driver, const ImageCache& images) {
        SDL_SetHint(SDL_HINT_RENDER_DRIVER, driver.c_str());
        SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
#ifndef _WIN32
        SDL_SetHint(TERRAZZO_SDL == 3 ? "SDL_VIDEO_DRIVER" : "SDL_VIDEODRIVER", "offscreen");
#endif
        SDL_Init(SDL_INIT_VIDEO);
#if TERRAZZO_SDL == 3
        if (driver == "gpu")
            renderer = SDL_CreateGPURenderer(nullptr, nullptr);
        else
            SDL_CreateWindowAndRenderer("", 16, 16, SDL_WINDOW_HIDDEN, &window_, &renderer);
        const std::string driver_name = renderer ? SDL_GetRendererName(renderer) : "";
#else
        SDL_CreateWindowAndRenderer(16, 16, SDL_WINDOW_HIDDEN, &window_, &renderer);
        SDL_RendererInfo info{""};
        SDL_GetRendererInfo(renderer, &info);
        const std::string driver_name = info.name;
#endif
        if (driver_name != driver)
            throw std::runtime_error("SDL has no " + driver + " renderer here: " + SDL_GetError());
        SDL_SetRenderTarget(renderer,
                            SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGBA32, SDL_TEXTUREACCESS_TARGET,
                                              target_size.width, target_size.height));
        adapter.emplace(renderer, images);
    }

    ~SdlTarget() override {
        adapter.reset();
        SDL_DestroyRenderer(renderer);
        SDL_DestroyWindow(window_);
        SDL_Quit();
    }

    Image draw(const DrawList& list, Sampling sampling = Sampling::Nearest,
               const CustomDrawer& custom = {}) override {
        SDL_SetRenderDrawColor(renderer, 0, 0, 0, 0);
        SDL_RenderClear(renderer);
        adapter->sampling = sampling;
        adapter->draw_custom = custom;
        adapter->draw(list);
        set_scale(renderer, 1, 1);
        Canvas canvas(target_size);
#if TERRAZZO_SDL == 3
        SDL_Surface* read = SDL_RenderReadPixels(renderer, nullptr);
        SDL_ConvertPixels(read->w, read->h, read->format, read->pixels, read->pitch, SDL_PIXELFORMAT_RGBA32,
                          canvas.pixels().data(), 4 * target_size.width);
        SDL_DestroySurface(read);
#else
        SDL_RenderReadPixels(renderer, nullptr, SDL_PIXELFORMAT_RGBA32, canvas.pixels().data(),
                             4 * target_size.width);
#endif
        return to_image(std::move(canvas));
    }

    SDL_Renderer* renderer = nullptr;
    std::optional<SdlRenderer> adapter;

private:
    SDL_Window* window_ = nullptr;
};

TEST(Sdl, RespectsAndRestoresTheGamesClip) {
#if TERRAZZO_SDL == 3
    constexpr auto set_clip = SDL_SetRenderClipRect;
#else
    constexpr auto set_clip = SDL_RenderSetClipRect;
#endif
    SdlTarget target("software", ImageCache());
    Map map({{1, 1}, {16, 16}});
    map.background = blue;
    const SDL_Rect clip{0, 0, 20, 20};
    set_clip(target.renderer, &clip);
    const Sprite sprite;
    const auto fill_with_red = [&](std::uint64_t, const DrawCommand&) {
        SDL_SetRenderDrawColor(target.renderer, 255, 0, 0, 128);
        SDL_SetRenderDrawBlendMode(target.renderer, SDL_BLENDMODE_ADD);
        SDL_RenderFillRect(target.renderer, nullptr);
    };
    for (int frame = 0; frame < 2; ++frame) {
        const Image image = target.draw(Scene(map).frame({{10, 10, 50, 50}}, {.sprites = {&sprite, 1}}),
                                        Sampling::Nearest, fill_with_red);
        EXPECT_LE(distance(image[{15, 15}], {128, 0, 255}), 1);
        EXPECT_EQ((image[{25, 25}]), transparent);
        target.adapter->forget_textures();
    }
}

TEST(Sdl, LeavesNoSeamsAndBlendsUnderAFractionalScale) {
    const ImageCache images;
    const auto tileset = make_solid_color_tileset(images, "t", {16, 16}, {{200, 100, 50}, {50, 50, 50}});
    Map map({{40, 40}, {16, 16}});
    for (const TileId id : {0, 1})
        map.add_layer({}).tiles()->fill({0, 0, 40, 40}, map.cell({tileset, id}));
    map.layers[1].style.blend = BlendMode::Difference;
    Scene scene(map);
    const Image expected = make_image(target_size, [](Point) { return Color{150, 50, 0}; });
    for (const char* driver : {"software", "opengl"}) {
        SdlTarget target(driver, images);
        for (const float scale : {0.8F, 1.33F, 2.31F})
            for (const double zoom : {1.0, 2.3}) {
                set_scale(target.renderer, scale, scale);
                const Image image = target.draw(scene.frame({{0, 0, 210, 210}, {320.25, 320.25}, zoom}));
                EXPECT_EQ(count_differing_pixels(image, expected, 2), 0) << driver << " at " << scale;
            }
    }
}

TEST(Sdl, BlendsWithinAnOffsetViewport) {
#if TERRAZZO_SDL == 3
    constexpr auto set_viewport = SDL_SetRenderViewport;
#else
    constexpr auto set_viewport = SDL_RenderSetViewport;
#endif
    for (const char* driver : {"software", "opengl"}) {
        SdlTarget target(driver, ImageCache());
        DrawList list;
        draw_rectangle(list, {.viewport = target_area}, {0, 0, 20, 20}, white);
        draw_rectangle(list, {.viewport = target_area}, {5, 6, 4, 3}, red, BlendMode::Difference);
        const Sprite marker;
        Scene::draw(list, {}, {.viewport = target_area}, {.sprites = {&marker, 1}});
        const SDL_Rect viewport{10, 20, 40, 30};
        set_scale(target.renderer, 2, 2);
        set_viewport(target.renderer, &viewport);
        const Image image = target.draw(list, Sampling::Nearest, [&](std::uint64_t, const DrawCommand&) {
            set_viewport(target.renderer, nullptr);
        });
        const auto get_expected_color = [](Point p) {
            return IntRect{30, 52, 8, 6}.contains(p)     ? Color{0, 255, 255}
                   : IntRect{20, 40, 40, 40}.contains(p) ? white
                                                         : transparent;
        };
        EXPECT_EQ(count_differing_pixels(image, make_image(target_size, get_expected_color)), 0) << driver;
    }
}

} // namespace

std::unique_ptr<Target> make_target(const std::string& name, const ImageCache& images) {
#ifdef TERRAZZO_TESTS_GL_WINDOW
    if (name == "window")
        return std::make_unique<GlWindowTarget>(images);
#endif
    return std::make_unique<SdlTarget>(name, images);
}

#ifdef TERRAZZO_TESTS_GL_WINDOW
INSTANTIATE_TEST_SUITE_P(OpenGl, AdapterTest, ::testing::Values("window"));
#endif
INSTANTIATE_TEST_SUITE_P(Sdl, AdapterTest, ::testing::ValuesIn(drivers),
                         [](const auto& test) { return test.param; });
#if SDL_VERSION_ATLEAST(3, 4, 0)
INSTANTIATE_TEST_SUITE_P(SdlGpu, AdapterTest, ::testing::Values("gpu"),
                         [](const auto& test) { return test.param; });
#endif

} // namespace tz::test
