#pragma once

#include "support/layouts.hpp"

#include <terrazzo/image.hpp>

#include <random>

namespace tz {

inline std::ostream& operator<<(std::ostream& out, Color c) {
    return out << "rgba(" << +c.r << ", " << +c.g << ", " << +c.b << ", " << +c.a << ')';
}

} // namespace tz

namespace tz::test {

inline constexpr Color red{255, 0, 0};
inline constexpr Color green{0, 255, 0};
inline constexpr Color blue{0, 0, 255};

/// An image whose pixels are `color_at(Point)`.
template <class ColorAt>
Image make_image(Size size, ColorAt color_at) {
    Image image(size);
    for (int y = 0; y < size.height; ++y)
        for (int x = 0; x < size.width; ++x)
            image[{x, y}] = color_at(Point{x, y});
    return image;
}

/// An atlas of single-color tiles in a row, with nothing between them.
inline std::shared_ptr<Tileset> make_solid_color_tileset(const ImageCache& images, const std::string& name,
                                                         Size tile, const std::vector<Color>& colors) {
    const Image atlas = make_image({tile.width * static_cast<int>(colors.size()), tile.height},
                                   [&](Point p) { return colors[p.x / tile.width]; });
    return std::make_shared<Tileset>(Tileset{name, tile, images.add(name, atlas)});
}

/// An atlas of 2×2 tiles in which neighboring pixels differ, and some are clear or translucent.
inline std::shared_ptr<Tileset> make_noise_tileset(const ImageCache& images, const std::string& name,
                                                   Size tile) {
    std::minstd_rand random(static_cast<unsigned>(tile.area()));
    const auto byte = [&] { return static_cast<std::uint8_t>(random() >> 8); };
    const Image atlas = make_image({2 * tile.width, 2 * tile.height}, [&](Point) {
        const std::uint8_t selector = byte();
        return Color{byte(), byte(), byte(),
                     selector < 30   ? std::uint8_t{0}
                     : selector < 60 ? byte()
                                     : std::uint8_t{255}};
    });
    return std::make_shared<Tileset>(Tileset{name, tile, images.add(name, atlas)});
}

/// Two tile layers around the origin and one of tile objects, with flips, an animation, and oversized, offset
/// tiles from a second tileset.
inline Map make_random_map(const ImageCache& images, Layout layout, unsigned seed) {
    std::minstd_rand random(seed);
    const auto random_below = [&](int limit) {
        return static_cast<int>((random() >> 4) % static_cast<unsigned>(limit));
    };
    const auto regular = make_noise_tileset(images, "plain", layout.tile_size);
    regular->tiles.declare(0).animation = {{0, std::chrono::milliseconds(100)},
                                           {3, std::chrono::milliseconds(50)}};
    const auto large =
        make_noise_tileset(images, "large", {layout.tile_size.width + 14, layout.tile_size.height + 26});
    large->tile_offset = {-9, 6};
    const auto random_tile = [&] {
        return TileRef{random_below(4) == 0 ? large : regular, static_cast<TileId>(random_below(4))};
    };
    const auto random_flips = [&] { return static_cast<Flips>(random_below(3) == 0 ? random_below(16) : 0); };

    layout.infinite = true;
    Map map(layout);
    for (const int density_divisor : {1, 4}) {
        Layer& layer = map.add_layer({density_divisor == 1 ? "Ground" : "Things"});
        layer.style.offset = density_divisor == 1 ? Vec2{} : Vec2{3, -5};
        for (int i = 0; i < 100; ++i)
            if (random_below(density_divisor) == 0)
                layer.tiles()->set({i % 10 - 5, i / 10 - 5}, map.cell(random_tile(), random_flips()));
    }
    ObjectLayer& objects = *map.add_layer({"Objects", ObjectLayer{}}).objects();
    for (int i = 0; i < 8; ++i)
        map.add_object(objects, {.flips = random_flips(),
                                 .position = to_vec2(Point{random_below(160) - 80, random_below(160) - 80}),
                                 .size = to_vec2(Point{random_below(40), random_below(40)}),
                                 .rotation = i % 2 == 0 ? 0.0 : random_below(360),
                                 .tile = random_tile()});
    return map;
}

/// The greatest difference in any premultiplied channel.
inline int distance(Color p, Color q) {
    const Premultiplied a = premultiplied(p);
    const Premultiplied b = premultiplied(q);
    return std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b), std::abs(a.a - b.a)});
}

/// How many pixels of `part` are further than `tolerance` from those of `reference`, with its origin at
/// `corner`.
inline int count_differing_pixels(const Image& part, const Image& reference, int tolerance = 0,
                                  Point corner = {}) {
    int count = 0;
    for (int y = 0; y < part.size().height; ++y)
        for (int x = 0; x < part.size().width; ++x)
            if (const Color a = part[{x, y}], b = reference[corner + Point{x, y}];
                a != b && distance(a, b) > tolerance)
                ++count;
    return count;
}

inline Image render_on_cpu(const DrawList& list, const ImageCache& images, Size size,
                           Sampling sampling = Sampling::Nearest,
                           Minification minification = Minification::Filtered) {
    CpuRenderer renderer(images);
    renderer.sampling = sampling;
    renderer.minification = minification;
    Canvas canvas(size);
    renderer.draw(list, canvas);
    return to_image(std::move(canvas));
}

} // namespace tz::test
