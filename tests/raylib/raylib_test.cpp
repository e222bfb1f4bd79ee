#include "support/adapter_suite.hpp"

#include <terrazzo/adapters/raylib.hpp>

#include <raylib.h>

namespace tz::test {
namespace {

class RaylibTarget final : public Target {
public:
    explicit RaylibTarget(const ImageCache& images) {
        SetTraceLogLevel(LOG_ERROR);
        SetConfigFlags(FLAG_WINDOW_HIDDEN);
        InitWindow(64, 64, "");
        texture_ = LoadRenderTexture(target_size.width, target_size.height);
        Result<RaylibRenderer> created = RaylibRenderer::create(images);
        if (!created)
            throw std::runtime_error(created.error().text());
        renderer.emplace(std::move(*created));
    }

    ~RaylibTarget() override {
        renderer.reset();
        UnloadRenderTexture(texture_);
        CloseWindow();
    }

    Image capture(const std::function<void()>& draw_frame) const {
        BeginTextureMode(texture_);
        ClearBackground({});
        draw_frame();
        EndTextureMode();
        ::Image image = LoadImageFromTexture(texture_.texture);
        ImageFlipVertical(&image);
        Canvas canvas(target_size);
        std::copy_n(static_cast<const Premultiplied*>(image.data), canvas.pixels().size(),
                    canvas.pixels().data());
        UnloadImage(image);
        return to_image(std::move(canvas));
    }

    Image draw(const DrawList& list, Sampling sampling, const CustomDrawer& custom) override {
        renderer->sampling = sampling;
        renderer->draw_custom = custom;
        return capture([&] { renderer->draw(list); });
    }

    std::optional<RaylibRenderer> renderer;

private:
    RenderTexture2D texture_{};
};

TEST(Raylib, SharesItsCameraAndDrawingOrder) {
    const ImageCache images;
    RaylibTarget target(images);
    Map map({{2, 1}, {16, 16}});
    map.add_layer({"Ground"})
        .tiles()
        ->set({1, 0}, map.cell({make_solid_color_tileset(images, "t", {16, 16}, {green}), 0}));
    Scene scene(map);
    const Camera2D camera{{70, 50}, {20, 6}, 30, 2.5F};
    const auto draw_frame = [&](const std::function<void()>& draw_map) {
        return target.capture([&] {
            BeginMode2D(camera);
            DrawRectangle(10, 2, 10, 10, {255, 0, 0, 255});
            draw_map();
            DrawRectangle(28, 2, 10, 10, {0, 0, 255, 255});
            EndMode2D();
        });
    };
    const Image expected = draw_frame([] { DrawRectangle(16, 0, 16, 16, {0, 255, 0, 255}); });
    ASSERT_GT(std::ranges::count(expected.pixels(), green), 1000);
    EXPECT_LE(count_differing_pixels(draw_frame([&] { target.renderer->draw(scene, camera); }), expected), 4);
}

} // namespace

std::unique_ptr<Target> make_target(const std::string&, const ImageCache& images) {
    return std::make_unique<RaylibTarget>(images);
}

INSTANTIATE_TEST_SUITE_P(Raylib, AdapterTest, ::testing::Values("texture"),
                         [](const auto& test) { return test.param; });

} // namespace tz::test
