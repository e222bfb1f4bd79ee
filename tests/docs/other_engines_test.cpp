#include "other-engines.cpp"

#include "support/painted_maps.hpp"

#include <gtest/gtest.h>

namespace tz::test {
namespace {

/// A minimal engine for normal blending: it tests every pixel against every pair of triangles.
class MinimalEngine final : public Engine {
public:
    Canvas screen{{96, 64}};
    std::map<int, Canvas> textures;

    int create_texture(int width, int height, bool) override {
        textures[++last_texture_] = Canvas({width, height});
        return last_texture_;
    }

    void upload_pixels(int texture, const IntRect& area, const void* rgba_bytes) override {
        for (int y = 0; y < area.height; ++y)
            std::copy_n(static_cast<const Premultiplied*>(rgba_bytes) + std::ptrdiff_t{y} * area.width,
                        area.width, &textures.at(texture)[{area.x, area.y + y}]);
    }

    void destroy_texture(int texture) override { textures.erase(texture); }

    void draw_triangles(int texture, std::span<const Vertex> vertices, const BlendFactors&,
                        const IntRect& scissor) override {
        for (std::size_t first = 0; first < vertices.size(); first += 6)
            draw_quad(textures.at(texture), vertices[first], vertices[first + 1], vertices[first + 5],
                      scissor);
    }

private:
    void draw_quad(const Canvas& pixels, const Vertex& corner, const Vertex& right, const Vertex& below,
                   const IntRect& scissor) {
        const auto get_transform = [&](float Vertex::* x, float Vertex::* y) {
            const Vec2 origin{corner.*x, corner.*y};
            return Transform{Vec2{right.*x, right.*y} - origin, Vec2{below.*x, below.*y} - origin, origin};
        };
        const Transform to_screen = get_transform(&Vertex::x, &Vertex::y);
        const IntRect area = intersection(scissor, rounded_outward(to_screen.bounds({0, 0, 1, 1})));
        for (int i = 0; i < area.size().area(); ++i) {
            const Point pixel = area.position() + Point{i % area.width, i / area.width};
            const Vec2 unit = to_screen.inverse()(to_vec2(pixel) + Vec2{0.5, 0.5});
            if (!Rect{0, 0, 1, 1}.contains(unit))
                continue;
            const Vec2 texel = get_transform(&Vertex::u, &Vertex::v)(unit) * to_vec2(pixels.size());
            const Color source =
                std::bit_cast<Color>(pixels[{floor_to_int(texel.x), floor_to_int(texel.y)}]) *
                std::bit_cast<Color>(corner.color);
            screen[pixel] = composite_pixel(std::bit_cast<Premultiplied>(source), screen[pixel], {});
        }
    }

    int last_texture_ = 0;
};

TEST(OtherEngines, ThePagesDeviceDrawsLikeTheCpuAndLeaksNoTexture) {
    const ImageCache images;
    Map map = make_random_map(images, {{8, 8}, {16, 16}}, 7);
    map.background = Color{10, 20, 30};
    map.layers[1].style = {.opacity = 0.5, .tint = {255, 128, 64}};
    Scene scene(map);
    const DrawList& list = scene.frame({{0, 0, 96, 64}, {0.3, 0.1}, 1.7});
    const Image expected = render_on_cpu(list, images, {96, 64});
    MinimalEngine engine;
    std::optional<MeshRenderer> renderer = make_renderer(engine, images);
    for (int frame = 0; frame < 3; ++frame) {
        renderer->draw(list);
        EXPECT_LE(count_differing_pixels(to_image(engine.screen), expected, 4), 10) << frame;
    }
    renderer.reset();
    EXPECT_TRUE(engine.textures.empty());
}

} // namespace
} // namespace tz::test
