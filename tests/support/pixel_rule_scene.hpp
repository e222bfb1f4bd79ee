#pragma once

#include "support/painted_maps.hpp"

#include <terrazzo/image/pixel_rules.hpp>

namespace tz {

inline std::ostream& operator<<(std::ostream& out, const Paint& paint) {
    return out << "blend " << static_cast<int>(paint.blend) << ", tint " << paint.tint << ", flash "
               << paint.flash << ", opacity " << paint.opacity;
}

} // namespace tz

namespace tz::test {

/// Returns every combination of a blend mode with sample tints, flashes and opacities.
inline std::vector<Paint> list_test_paints() {
    std::vector<Paint> paints;
    for (int mode = 0; mode <= static_cast<int>(BlendMode::Exclusion); ++mode)
        for (const Color tint : {white, Color{230, 150, 120}, Color{200, 220, 140, 180}})
            for (const Color flash : {transparent, Color{200, 90, 160, 100}})
                for (const float opacity : {1.0F, 0.6F})
                    paints.push_back({tint, flash, opacity, static_cast<BlendMode>(mode)});
    return paints;
}

/// Draws a gradient of colors and alphas over a backdrop with one paint: in the top half as a tile layer, and
/// in the bottom half as a tile object.
class PixelRuleScene {
public:
    static constexpr Size tile_size{21, 4};
    static constexpr Size size{21, 8};

    PixelRuleScene(const ImageCache& images, const Paint& paint, std::uint8_t backdrop_alpha)
        : paint_(paint), backdrop_{90, 140, 200, backdrop_alpha} {
        const TileRef tile{std::make_shared<Tileset>(
            Tileset{"gradient", tile_size, images.add("gradient", make_image(tile_size, get_source_color))})};
        map_.background = backdrop_;
        Layer& group = map_.add_layer({"Group", GroupLayer{}});
        const LayerStyle style{.opacity = paint.opacity, .tint = paint.tint, .blend = paint.blend};
        map_.add_layer({.style = style}, group.group()).tiles()->set({}, map_.cell(tile));
        map_.add_object(*map_.add_layer({.content = ObjectLayer{}, .style = style}, group.group()).objects(),
                        {.position = {0, size.height}, .tile = tile});
        scene_.set_flash("Group", paint.flash);
        scene_.draw(list_, {{}, {0, 0, size.width, size.height}});
    }

    const DrawList& list() const { return list_; }
    /// Returns the largest difference of any premultiplied channel of `image` from `composite_pixel`.
    int measure_error(const Image& image) const {
        Canvas expected(size);
        for (int y = 0; y < size.height; ++y)
            for (int x = 0; x < size.width; ++x)
                expected[{x, y}] = composite_pixel(premultiplied(get_source_color({x, y % tile_size.height})),
                                                   premultiplied(backdrop_), paint_);
        const Image straight = to_image(std::move(expected));
        int error = 0;
        for (int y = 0; y < size.height; ++y)
            for (int x = 0; x < size.width; ++x)
                error = std::max(error, distance(image[{x, y}], straight[{x, y}]));
        return error;
    }

private:
    static Color get_source_color(Point pixel) {
        const auto to_byte = [](int value) { return static_cast<std::uint8_t>(value); };
        return {to_byte(20 + 10 * pixel.x), to_byte(220 - 9 * pixel.x), 128, to_byte(85 * pixel.y)};
    }

    Paint paint_;
    Color backdrop_;
    Map map_{{{1, 2}, tile_size}};
    Scene scene_{map_};
    DrawList list_;
};

} // namespace tz::test
