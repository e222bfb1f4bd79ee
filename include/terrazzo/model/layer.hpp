#pragma once

#include <terrazzo/model/image_ref.hpp>
#include <terrazzo/model/object_layer.hpp>
#include <terrazzo/model/tile_layer.hpp>

#include <string>
#include <variant>
#include <vector>

namespace tz {

enum class BlendMode : std::uint8_t {
    Normal,
    Add,
    Multiply,
    Screen,
    Overlay,
    Darken,
    Lighten,
    ColorDodge,
    ColorBurn,
    HardLight,
    SoftLight,
    Difference,
    Exclusion,
};

/// A layer's appearance. It may be changed at any time: every frame reads it.
struct LayerStyle {
    bool visible = true;
    double opacity = 1;
    Color tint = white;
    Vec2 offset; ///< In map pixels.
    Vec2 parallax{1, 1};
    BlendMode blend = BlendMode::Normal;

    /// Combines this style with that of its group. The blend mode is not inherited.
    constexpr LayerStyle combine_with(const LayerStyle& group) const {
        return {visible && group.visible, opacity * group.opacity,   tint * group.tint,
                offset + group.offset,    parallax * group.parallax, blend};
    }
    /// The layer's parallax displacement, for `eye` relative to the map's parallax origin.
    constexpr Vec2 parallax_shift(Vec2 eye) const { return (Vec2{1, 1} - parallax) * eye; }
    friend bool operator==(const LayerStyle&, const LayerStyle&) = default;
};

struct Layer;

struct ImageLayer {
    ImageRef image;
    bool repeat_x = false;
    bool repeat_y = false;
};

struct GroupLayer {
    std::vector<Layer> layers; ///< Bottom first.
};

struct Layer {
    std::string name;
    std::variant<TileLayer, ObjectLayer, ImageLayer, GroupLayer> content;
    LayerId id = LayerId::None;
    std::string class_name;
    LayerStyle style;
    Properties properties;
    bool locked = false;
    /// Tiled's old `x` and `y`, in cells, kept for saving. A tile layer's cells already include it.
    Point position;

    /// Each is null unless the layer is of that kind.
    TileLayer* tiles() { return std::get_if<TileLayer>(&content); }
    const TileLayer* tiles() const { return std::get_if<TileLayer>(&content); }
    ObjectLayer* objects() { return std::get_if<ObjectLayer>(&content); }
    const ObjectLayer* objects() const { return std::get_if<ObjectLayer>(&content); }
    ImageLayer* image() { return std::get_if<ImageLayer>(&content); }
    const ImageLayer* image() const { return std::get_if<ImageLayer>(&content); }
    GroupLayer* group() { return std::get_if<GroupLayer>(&content); }
    const GroupLayer* group() const { return std::get_if<GroupLayer>(&content); }
};

/// Calls `visit(layer, style)` for every layer in drawing order, a group before its children. The style is
/// the layer's own combined with those of the groups around it. `layers` is a `std::vector<Layer>`.
template <class Layers, class Visit>
void for_each_layer(Layers& layers, Visit&& visit, const LayerStyle& outer = {}) {
    for (auto& layer : layers) {
        const LayerStyle style = layer.style.combine_with(outer);
        visit(layer, style);
        if (auto* group = layer.group())
            for_each_layer(group->layers, visit, style);
    }
}

} // namespace tz
