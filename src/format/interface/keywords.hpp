#pragma once

/// The string forms of the model's enumerations and colors.

#include <terrazzo/base/export.hpp>
#include <terrazzo/model/map.hpp>

#include <array>
#include <optional>
#include <string>
#include <string_view>

namespace tz::format {

template <class... Words>
constexpr std::array<std::string_view, sizeof...(Words)> make_string_array(Words... words) {
    return {words...};
}

/// In the order of the enumerators.
template <class Enum>
inline constexpr auto keywords = make_string_array();

template <>
inline constexpr auto keywords<Orientation> =
    make_string_array("orthogonal", "isometric", "staggered", "hexagonal", "oblique");
template <>
inline constexpr auto keywords<RenderOrder> =
    make_string_array("right-down", "right-up", "left-down", "left-up");
template <>
inline constexpr auto keywords<StaggerAxis> = make_string_array("x", "y");
template <>
inline constexpr auto keywords<StaggerIndex> = make_string_array("odd", "even");
template <>
inline constexpr auto keywords<DrawOrder> = make_string_array("topdown", "index");
template <>
inline constexpr auto keywords<BlendMode> =
    make_string_array("normal", "add", "multiply", "screen", "overlay", "darken", "lighten", "color-dodge",
                      "color-burn", "hard-light", "soft-light", "difference", "exclusion");
template <>
inline constexpr auto keywords<Alignment> =
    make_string_array("unspecified", "topleft", "top", "topright", "left", "center", "right", "bottomleft",
                      "bottom", "bottomright");
template <>
inline constexpr auto keywords<RenderSize> = make_string_array("tile", "grid");
template <>
inline constexpr auto keywords<FillMode> = make_string_array("stretch", "preserve-aspect-fit");
template <>
inline constexpr auto keywords<WangType> = make_string_array("corner", "edge", "mixed");
template <>
inline constexpr auto keywords<Shape> =
    make_string_array("rectangle", "ellipse", "capsule", "point", "polygon", "polyline", "text");
template <>
inline constexpr auto keywords<HorizontalAlignment> = make_string_array("left", "center", "right", "justify");
template <>
inline constexpr auto keywords<VerticalAlignment> = make_string_array("top", "center", "bottom");
template <>
inline constexpr auto keywords<ValueType> =
    make_string_array("string", "int", "float", "bool", "color", "file", "object", "class", "list");
template <>
inline constexpr auto keywords<EnumStorage> = make_string_array("string", "int");
template <>
inline constexpr auto keywords<Encoding> = make_string_array("xml", "csv", "base64", "gzip", "zlib", "zstd");

/// By bit of `ClassUse`.
inline constexpr auto class_use_keywords = make_string_array("property", "map", "layer", "object", "tile",
                                                             "tileset", "wangcolor", "wangset", "project");

/// By alternative of `Layer::content`.
inline constexpr auto xml_layer_names = make_string_array("layer", "objectgroup", "imagelayer", "group");
inline constexpr auto json_layer_types = make_string_array("tilelayer", "objectgroup", "imagelayer", "group");

template <std::size_t Count>
constexpr std::optional<std::size_t> find_index(const std::array<std::string_view, Count>& words,
                                                std::string_view word) {
    const auto found = std::ranges::find(words, word);
    return found == words.end() ? std::nullopt : std::optional<std::size_t>(found - words.begin());
}

template <class Enum>
constexpr std::string_view get_keyword(Enum value) {
    return keywords<Enum>[static_cast<std::size_t>(value)];
}

/// Parses `#` followed by 3, 6, 8 (alpha first), 9 or 12 hex digits, or an SVG color name.
TERRAZZO_API std::optional<Color> parse_color(std::string_view text);

enum class Alpha { Never, UnlessOpaque, Always };
TERRAZZO_API std::string format_color(Color color, Alpha alpha = Alpha::UnlessOpaque);

} // namespace tz::format
