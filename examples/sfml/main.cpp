#include <terrazzo/adapters/sfml.hpp>
#include <terrazzo/terrazzo.hpp>

#include <SFML/Graphics.hpp>

#include <cstdio>

int main(int argc, char** argv) {
    const tz::Result<tz::Map> map = tz::load_map(argc > 1 ? argv[1] : "level.tmx");
    if (!map) {
        std::fprintf(stderr, "%s\n", map.error().text().c_str());
        return 1;
    }
    sf::RenderWindow window(sf::VideoMode({1280, 720}), "Terrazzo");
    window.setFramerateLimit(60);
    tz::Scene scene(*map);
    tz::SfmlRenderer renderer(window);
    sf::View view({320, 180}, {640, 360});
    const auto get_speed = [](sf::Keyboard::Key key) {
        return sf::Keyboard::isKeyPressed(key) ? 4.0F : 0.0F;
    };
    for (const sf::Clock clock; window.isOpen();) {
        using enum sf::Keyboard::Key;
        view.move({get_speed(Right) - get_speed(Left), get_speed(Down) - get_speed(Up)});
        scene.set_time(clock.getElapsedTime().toDuration());
        window.setView(view);
        window.clear();
        renderer.draw(scene);
        window.display();
        window.handleEvents([&](const sf::Event::Closed&) { window.close(); });
    }
    return 0;
}
