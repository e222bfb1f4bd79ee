#include "support/adapter_suite.hpp"
#include "support/egl_context.hpp"

#include <gmock/gmock.h>

namespace tz::test {
namespace {

class GlTarget final : public Target {
public:
    GlTarget(GlFlavor flavor, const ImageCache& images) : context(std::in_place, flavor, target_size) {
        Result<GlRenderer> created = GlRenderer::create(counting_loader, images);
        if (!created)
            throw std::runtime_error(created.error().text());
        renderer.emplace(std::move(*created));
    }

    Image draw(const DrawList& list, Sampling sampling = Sampling::Nearest,
               const CustomDrawer& custom = {}) override {
        GL(Clear)(GL_COLOR_BUFFER_BIT);
        renderer->sampling = sampling;
        renderer->draw_custom = custom;
        renderer->draw(list);
        EXPECT_EQ(GL(GetError)(), GLenum{GL_NO_ERROR});
        return context->pixels();
    }

    std::optional<EglContext> context;
    std::optional<GlRenderer> renderer;
};

class OpenGl : public ::testing::Test {
protected:
    GlTraffic measure_traffic(const DrawList& list) {
        gl_traffic = {};
        target.draw(list);
        return gl_traffic;
    }

    ImageCache images;
    GlTarget target{GlFlavor::Desktop, images};
};

TEST_F(OpenGl, ALayerIsOneCallAndOnlyAnEditedChunkOrPageIsUploaded) {
    Map map({{256, 256}, {8, 8}});
    TileLayer& layer = *map.add_layer({}).tiles();
    for (int i = 0; i < 8; ++i) {
        const auto tileset = make_solid_color_tileset(images, std::to_string(i), {8, 8}, {red, green});
        tileset->tiles.declare(0).animation = {{0, std::chrono::milliseconds(10)},
                                               {1, std::chrono::milliseconds(10)}};
        layer.fill({i, 0, 256 - i, 256}, map.cell({tileset, 0}));
    }
    Scene scene(map);
    for (const double zoom : {2.0, 0.05}) {
        const Camera camera{target_area, {20, 20}, zoom};
        EXPECT_EQ(measure_traffic(scene.frame(camera)).draw_calls, 1);
        scene.advance(std::chrono::milliseconds(15));
        EXPECT_EQ(measure_traffic(scene.frame(camera)).uploaded_bytes, 0);
        layer.set({1, 1}, zoom > 1 ? Cell{} : layer.at({}));
        EXPECT_EQ(measure_traffic(scene.frame(camera)).uploaded_bytes,
                  zoom > 1 ? std::int64_t{sizeof(Chunk)} : 4 * LayerCache::page_side * LayerCache::page_side);
    }
}

TEST_F(OpenGl, MultisampledAndSrgbTargetsStoreTheSamePixels) {
    constexpr GLenum framebuffer_srgb = 0x8DB9;
    const auto tileset = make_solid_color_tileset(images, "t", {16, 16}, {{200, 100, 50}, {128, 128, 128}});
    Map map({{40, 40}, {16, 16}});
    for (const TileId id : {0, 1})
        map.add_layer({}).tiles()->fill({0, 0, 40, 40}, map.cell({tileset, id}));
    map.layers[1].style.blend = BlendMode::Multiply;
    Scene scene(map);
    const Image expected = make_image(target_size, [](Point) { return Color{100, 50, 25}; });
    GL(Enable)(framebuffer_srgb);
    for (const auto& [format, sample_count] : {std::pair{GL_RGBA8, 4}, {GL_SRGB8_ALPHA8, 0}})
        for (const double rotation : {0, 20}) {
            const GLuint resolved = target.context->create_framebuffer(format, 0);
            target.context->create_framebuffer(format, sample_count);
            GL(Clear)(GL_COLOR_BUFFER_BIT);
            target.renderer->draw(scene.frame({target_area, {320.25, 320.25}, 2.3, rotation}));
            EXPECT_TRUE(GL(IsEnabled)(framebuffer_srgb));
            target.context->resolve_into(resolved);
            EXPECT_EQ(count_differing_pixels(target.context->pixels(), expected, 2), 0) << sample_count;
        }
}

TEST(OpenGlEs, BlendsOnEveryTargetFormat) {
    const ImageCache images;
    const auto tileset =
        make_solid_color_tileset(images, "t", {16, 16}, {{200, 100, 48}, {0, 0, 0, 128}, {128, 255, 255}});
    Map map({{40, 40}, {16, 16}});
    for (const TileId id : {0, 1, 2})
        map.add_layer({}).tiles()->fill({0, 0, 40, 40}, map.cell({tileset, id}));
    map.layers[2].style.blend = BlendMode::Multiply;
    Scene scene(map);
    DrawList list;
    scene.draw(list, Camera{target_area, {320.25, 320.25}, 2.3}.view());
    draw_rectangle(list, {.viewport = target_area}, to_rect(target_area), {255, 255, 255, 51});
    const Image expected = make_image(target_size, [](Point) { return Color{91, 91, 70}; });

    const auto hide_extensions = [](const char* name) {
        const auto get_string = +[](GLenum query) {
            return query == GL_EXTENSIONS ? reinterpret_cast<const GLubyte*>("") : GL(GetString)(query);
        };
        return std::string_view(name) == "glGetString" ? reinterpret_cast<void*>(get_string)
                                                       : counting_loader(name);
    };
    const EglContext context(GlFlavor::Embedded, target_size);
    for (const GlLoader& loader : {GlLoader(counting_loader), GlLoader(hide_extensions)}) {
        GlRenderer renderer = *GlRenderer::create(loader, images);
        for (const auto& [format, tolerance] :
             {std::pair{GL_SRGB8_ALPHA8, 2}, {GL_RGB8, 2}, {GL_RGB10_A2, 2}, {GL_RGB565, 9}}) {
            const GLuint resolved = context.create_framebuffer(format, 0);
            context.create_framebuffer(format, 4);
            GL(Clear)(GL_COLOR_BUFFER_BIT);
            renderer.draw(list);
            context.resolve_into(resolved);
            EXPECT_EQ(GL(GetError)(), GLenum{GL_NO_ERROR}) << format;
            EXPECT_EQ(count_differing_pixels(context.pixels(), expected, tolerance), 0) << format;
        }
    }
}

TEST_F(OpenGl, ScrollingOverStaticObjectsUploadsNothing) {
    Map map({{8, 8}, {16, 16}});
    const TileRef tile{make_solid_color_tileset(images, "t", {16, 16}, {red})};
    ObjectLayer& objects = *map.add_layer({"", ObjectLayer{}}).objects();
    for (int i = 0; i < 30; ++i)
        map.add_object(objects, {.position = {10.0 * i, 100}, .tile = tile});
    Scene scene(map);
    EXPECT_GT(measure_traffic(scene.frame({target_area, {100, 100}})).uploaded_bytes, 0);
    EXPECT_EQ(measure_traffic(scene.frame({target_area, {115, 110}})).uploaded_bytes, 0);
}

TEST_F(OpenGl, ThePerPixelSearchMatchesTheCpuAtSmallZooms) {
    EXPECT_TRUE(rc::check([&] {
        Layout layout = generate_layout();
        layout.infinite = true;
        const auto tileset =
            make_solid_color_tileset(images, "t", {layout.tile_size.width + 4, layout.tile_size.height},
                                     {red, {0, 255, 0, 128}, blue});
        Map map(layout);
        TileLayer& layer = *map.add_layer({}).tiles();
        for (int i = 0; i < 12; ++i)
            layer.fill({generate_int(-110, 50), generate_int(-110, 50), 60, 60},
                       map.cell({tileset, static_cast<TileId>(i % 3)}));
        Scene scene(map);
        const DrawList& list =
            scene.frame({{0, 0, 64, 48}, Grid(layout).center({}), generate_double(0.02, 0.04)});
        target.renderer->minification = Minification::Unfiltered;
        const Image expected =
            render_on_cpu(list, images, target_size, Sampling::Nearest, Minification::Unfiltered);
        RC_ASSERT(count_differing_pixels(target.draw(list), expected, 3) <= 10);
    }));
}

TEST_F(OpenGl, RestoresTheGamesState) {
    Map map = make_random_map(images, {{8, 8}, {16, 16}}, 1);
    map.layers[1].style.blend = BlendMode::Overlay;
    Scene scene(map);
    GLuint texture = 0;
    GL(GenTextures)(1, &texture);
    GL(ActiveTexture)(GL_TEXTURE2);
    GL(BindTexture)(GL_TEXTURE_2D, texture);
    GL(PixelStorei)(GL_UNPACK_ROW_LENGTH, 7);
    GL(BlendFunc)(GL_DST_COLOR, GL_ZERO);
    GL(Enable)(GL_CULL_FACE);
    GL(CullFace)(GL_FRONT_AND_BACK);
    GL(Scissor)(1, 2, 3, 4);
    const auto state = [] {
        std::vector<std::array<GLint, 4>> values;
        for (const GLenum name :
             {GL_ACTIVE_TEXTURE, GL_TEXTURE_BINDING_2D, GL_UNPACK_ROW_LENGTH, GL_BLEND, GL_BLEND_SRC_RGB,
              GL_CULL_FACE, GL_SCISSOR_TEST, GL_SCISSOR_BOX, GL_CURRENT_PROGRAM, GL_VERTEX_ARRAY_BINDING,
              GL_ARRAY_BUFFER_BINDING, GL_DRAW_FRAMEBUFFER_BINDING, GL_READ_FRAMEBUFFER_BINDING, GL_VIEWPORT})
            GL(GetIntegerv)(name, values.emplace_back().data());
        return values;
    };
    const auto before = state();
    const Sprite sprite;
    const DrawList& list = scene.frame({target_area}, {.sprites = {&sprite, 1}});
    const Image image = target.draw(list, Sampling::Nearest,
                                    [&](std::uint64_t, const DrawCommand&) { EXPECT_EQ(state(), before); });
    EXPECT_EQ(state(), before);
    EXPECT_LT(count_differing_pixels(image, render_on_cpu(list, images, target_size), 5), 50);
}

TEST_F(OpenGl, AssumingDefaultStateDrawsTheSameAndLeavesTheDefaults) {
    const Map map = make_random_map(images, {{8, 8}, {16, 16}}, 1);
    Scene scene(map);
    const Image expected = target.draw(scene.frame({target_area}));
    GL(BlendFunc)(GL_DST_COLOR, GL_ONE);
    GL(PixelStorei)(GL_UNPACK_ROW_LENGTH, 7);
    target.renderer->state_source = GlStateSource::AssumeDefaults;
    EXPECT_EQ(target.draw(scene.frame({target_area})), expected);
    for (const auto& [name, default_value] :
         std::initializer_list<std::pair<GLenum, GLint>>{{GL_BLEND_SRC_RGB, GL_ONE},
                                                         {GL_BLEND_DST_RGB, GL_ZERO},
                                                         {GL_UNPACK_ROW_LENGTH, 0},
                                                         {GL_UNPACK_ALIGNMENT, 4}}) {
        GLint value = -1;
        GL(GetIntegerv)(name, &value);
        EXPECT_EQ(value, default_value) << name;
    }
}

TEST_F(OpenGl, DrawsAgainAfterALostContext) {
    const Map map = make_random_map(images, {{8, 8}, {16, 16}}, 1);
    Scene scene(map);
    const Image before = target.draw(scene.frame({target_area}));
    target.context.emplace(GlFlavor::Embedded, target_size);
    ASSERT_TRUE(target.renderer->restore_context(counting_loader));
    EXPECT_EQ(target.draw(scene.frame({target_area})), before);
}

TEST_F(OpenGl, NamesAMissingFunction) {
    const auto old_driver = [](const char* name) {
        return std::string_view(name) == "glBindSampler" ? nullptr : counting_loader(name);
    };
    EXPECT_THAT(GlRenderer::create(old_driver).error().message, ::testing::HasSubstr("glBindSampler"));
}

} // namespace

std::unique_ptr<Target> make_target(const std::string& name, const ImageCache& images) {
    return std::make_unique<GlTarget>(name == "desktop" ? GlFlavor::Desktop : GlFlavor::Embedded, images);
}

INSTANTIATE_TEST_SUITE_P(OpenGl, AdapterTest, ::testing::Values("desktop", "embedded"),
                         [](const auto& test) { return test.param; });

} // namespace tz::test
