#include "support/adapter_suite.hpp"

#include <terrazzo/adapters/sfml.hpp>

#include <SFML/Graphics.hpp>

namespace tz::test {
namespace {

constexpr sf::Vector2u sfml_target_size(target_size.width, target_size.height);

Image from_sfml(const sf::Image& image) {
    Canvas canvas(target_size);
    std::copy_n(reinterpret_cast<const Premultiplied*>(image.getPixelsPtr()), canvas.pixels().size(),
                canvas.pixels().data());
    return to_image(std::move(canvas));
}

class SfmlTarget final : public Target {
public:
    explicit SfmlTarget(const ImageCache& images) : renderer(texture, images) {}

    Image capture(const std::function<void()>& draw_frame) {
        texture.clear(sf::Color::Transparent);
        draw_frame();
        texture.display();
        return from_sfml(texture.getTexture().copyToImage());
    }

    Image draw(const DrawList& list, Sampling sampling, const CustomDrawer& custom) override {
        renderer.sampling = sampling;
        renderer.draw_custom = custom;
        return capture([&] { renderer.draw(list); });
    }

    sf::RenderTexture texture{sfml_target_size};
    SfmlRenderer renderer;
};

TEST(Sfml, SharesItsViewAndDrawingOrder) {
    const ImageCache images;
    SfmlTarget target(images);
    Map map({{2, 1}, {16, 16}});
    map.add_layer({}).tiles()->set({1, 0},
                                   map.cell({make_solid_color_tileset(images, "t", {16, 16}, {green}), 0}));
    Scene scene(map);
    sf::View view({22, 6}, {40, 36});
    view.setRotation(sf::degrees(30));
    view.setViewport({{0.1F, 0.2F}, {0.8F, 0.7F}});
    view.setScissor({{0, 0}, {1, 0.7F}});
    target.texture.setView(view);
    const auto fill = [&](sf::FloatRect area, sf::Color color) {
        sf::RectangleShape shape(area.size);
        shape.setPosition(area.position);
        shape.setFillColor(color);
        target.texture.draw(shape);
    };
    const auto draw_frame = [&](const std::function<void()>& draw_map) {
        return target.capture([&] {
            fill({{10, 2}, {10, 10}}, sf::Color::Red);
            draw_map();
            fill({{28, 2}, {10, 10}}, sf::Color::Blue);
        });
    };
    const Image expected = draw_frame([&] { fill({{16, 0}, {16, 16}}, sf::Color::Green); });
    ASSERT_GT(std::ranges::count(expected.pixels(), green), 1000);
    EXPECT_LE(count_differing_pixels(draw_frame([&] { target.renderer.draw(scene); }), expected), 4);
}

TEST(Sfml, ReadsAWindowBackForABlendMode) {
    sf::RenderWindow window(sf::VideoMode(sfml_target_size), "");
    DrawList list;
    draw_rectangle(list, {.viewport = target_area}, {0, 0, 50, 20}, white);
    draw_rectangle(list, {.viewport = target_area}, {5, 6, 4, 3}, red, BlendMode::Difference);
    window.clear();
    SfmlRenderer(window).draw(list);
    sf::Texture copy(sfml_target_size);
    copy.update(window);
    const Image image = from_sfml(copy.copyToImage());
    EXPECT_EQ((image[{5, 6}]), (Color{0, 255, 255}));
    EXPECT_EQ((image[{9, 6}]), white);
}

} // namespace

std::unique_ptr<Target> make_target(const std::string&, const ImageCache& images) {
    return std::make_unique<SfmlTarget>(images);
}

INSTANTIATE_TEST_SUITE_P(Sfml, AdapterTest, ::testing::Values("texture"),
                         [](const auto& test) { return test.param; });

} // namespace tz::test
