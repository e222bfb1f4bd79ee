#pragma once

/// The name and member pointer of every public field of each model type. Diffs, snapshots and scripts all
/// iterate over these lists, and the list of an aggregate does not compile unless it is complete. Scripts see
/// the names, and snapshots store the indices, so append new fields to the end of a list.

#include <terrazzo/model/map.hpp>

#include <tuple>
#include <type_traits>

namespace tz::model {

template <class Owner, class T>
struct Field {
    using Type = T;

    const char* name;
    T Owner::* member;
};
template <class Owner, class T>
Field(const char*, T Owner::*) -> Field<Owner, T>;

/// A tuple of `Field`, for the types that have a list.
template <class T>
inline constexpr std::nullptr_t fields = nullptr;

template <class T>
concept HasFields = !std::is_null_pointer_v<std::remove_const_t<decltype(fields<T>)>>;

/// Calls `visit(field)` for each field of `T`, in order.
template <HasFields T, class Visit>
constexpr void for_each_field(Visit&& visit) {
    std::apply([&](const auto&... field) { (visit(field), ...); }, fields<T>);
}

/// An aggregate's list is complete if it has a field for each initializer that the aggregate accepts.
template <class T, class... Fields>
consteval bool is_field_list_complete(const std::tuple<Fields...>&) {
    return !std::is_aggregate_v<T> || (requires { T{std::declval<typename Fields::Type>()...}; } &&
                                       !requires { T{std::declval<typename Fields::Type>()..., {}}; });
}

// clang-format off
#define TZ_FIELD(member) tz::model::Field{#member, &T::member}
#define TZ_FIELDS(Type, ...)                                                                                   \
    template <> inline constexpr auto fields<Type> = [] { using T = Type; return std::tuple{__VA_ARGS__}; }(); \
    static_assert(tz::model::is_field_list_complete<Type>(fields<Type>), "the list lacks a field of " #Type)

TZ_FIELDS(Vec2, TZ_FIELD(x), TZ_FIELD(y));
TZ_FIELDS(Point, TZ_FIELD(x), TZ_FIELD(y));
TZ_FIELDS(Size, TZ_FIELD(width), TZ_FIELD(height));
TZ_FIELDS(IntRect, TZ_FIELD(x), TZ_FIELD(y), TZ_FIELD(width), TZ_FIELD(height));
TZ_FIELDS(Color, TZ_FIELD(r), TZ_FIELD(g), TZ_FIELD(b), TZ_FIELD(a));
TZ_FIELDS(FilePath, TZ_FIELD(path));
TZ_FIELDS(Value, TZ_FIELD(data), TZ_FIELD(custom_type));
TZ_FIELDS(ImageRef, TZ_FIELD(path), TZ_FIELD(embedded), TZ_FIELD(size), TZ_FIELD(declared_size), TZ_FIELD(color_key));
TZ_FIELDS(ExportSettings, TZ_FIELD(target), TZ_FIELD(format));

// Opaque, so diffs and snapshots see no fields in it.
template <> inline constexpr std::tuple<> fields<SourceDetails>{};

TZ_FIELDS(TileRef, TZ_FIELD(tileset), TZ_FIELD(id));
TZ_FIELDS(Text, TZ_FIELD(content), TZ_FIELD(font_family), TZ_FIELD(pixel_size), TZ_FIELD(color), TZ_FIELD(horizontal),
          TZ_FIELD(vertical), TZ_FIELD(wrap), TZ_FIELD(bold), TZ_FIELD(italic), TZ_FIELD(underline),
          TZ_FIELD(strikeout), TZ_FIELD(kerning));
TZ_FIELDS(Overrides, TZ_FIELD(name), TZ_FIELD(size), TZ_FIELD(rotation), TZ_FIELD(opacity), TZ_FIELD(visible),
          TZ_FIELD(tile), TZ_FIELD(shape), TZ_FIELD(text));
TZ_FIELDS(Object, TZ_FIELD(id), TZ_FIELD(shape), TZ_FIELD(flips), TZ_FIELD(visible), TZ_FIELD(overrides),
          TZ_FIELD(name), TZ_FIELD(class_name), TZ_FIELD(position), TZ_FIELD(size), TZ_FIELD(rotation),
          TZ_FIELD(opacity), TZ_FIELD(tile), TZ_FIELD(points), TZ_FIELD(text), TZ_FIELD(from_template),
          TZ_FIELD(properties));
TZ_FIELDS(Template, TZ_FIELD(path), TZ_FIELD(object), TZ_FIELD(placeholder), TZ_FIELD(source_details));

TZ_FIELDS(LayerStyle, TZ_FIELD(visible), TZ_FIELD(opacity), TZ_FIELD(tint), TZ_FIELD(offset), TZ_FIELD(parallax),
          TZ_FIELD(blend));
TZ_FIELDS(TileLayer, TZ_FIELD(size));
TZ_FIELDS(ObjectLayer, TZ_FIELD(color), TZ_FIELD(draw_order));
TZ_FIELDS(ImageLayer, TZ_FIELD(image), TZ_FIELD(repeat_x), TZ_FIELD(repeat_y));
TZ_FIELDS(GroupLayer, TZ_FIELD(layers));
TZ_FIELDS(Layer, TZ_FIELD(name), TZ_FIELD(content), TZ_FIELD(id), TZ_FIELD(class_name), TZ_FIELD(style),
          TZ_FIELD(properties), TZ_FIELD(locked), TZ_FIELD(position));

TZ_FIELDS(Frame, TZ_FIELD(tile), TZ_FIELD(duration));
TZ_FIELDS(Tile, TZ_FIELD(id), TZ_FIELD(class_name), TZ_FIELD(probability), TZ_FIELD(properties), TZ_FIELD(image),
          TZ_FIELD(image_area), TZ_FIELD(animation), TZ_FIELD(collision));
TZ_FIELDS(WangColor, TZ_FIELD(name), TZ_FIELD(class_name), TZ_FIELD(color), TZ_FIELD(tile), TZ_FIELD(probability),
          TZ_FIELD(properties));
TZ_FIELDS(WangTile, TZ_FIELD(tile), TZ_FIELD(colors));
TZ_FIELDS(WangSet, TZ_FIELD(name), TZ_FIELD(class_name), TZ_FIELD(type), TZ_FIELD(tile), TZ_FIELD(colors),
          TZ_FIELD(tiles), TZ_FIELD(properties));
TZ_FIELDS(Transformations, TZ_FIELD(flip_horizontally), TZ_FIELD(flip_vertically), TZ_FIELD(rotate),
          TZ_FIELD(prefer_untransformed));
TZ_FIELDS(Tileset, TZ_FIELD(name), TZ_FIELD(tile_size), TZ_FIELD(image), TZ_FIELD(spacing), TZ_FIELD(margin),
          TZ_FIELD(tiles), TZ_FIELD(path), TZ_FIELD(class_name), TZ_FIELD(properties), TZ_FIELD(tile_offset),
          TZ_FIELD(object_alignment), TZ_FIELD(render_size), TZ_FIELD(fill_mode), TZ_FIELD(grid_orientation),
          TZ_FIELD(grid_size), TZ_FIELD(wang_sets), TZ_FIELD(transformations), TZ_FIELD(declared_columns),
          TZ_FIELD(background), TZ_FIELD(last_export), TZ_FIELD(placeholder), TZ_FIELD(source_details));

TZ_FIELDS(EnumType, TZ_FIELD(id), TZ_FIELD(name), TZ_FIELD(values), TZ_FIELD(storage), TZ_FIELD(flags));
TZ_FIELDS(ClassType, TZ_FIELD(id), TZ_FIELD(name), TZ_FIELD(members), TZ_FIELD(uses), TZ_FIELD(color),
          TZ_FIELD(draw_fill));
TZ_FIELDS(Project, TZ_FIELD(path), TZ_FIELD(enums), TZ_FIELD(classes), TZ_FIELD(properties), TZ_FIELD(folders),
          TZ_FIELD(extensions_path), TZ_FIELD(automapping_rules), TZ_FIELD(compatibility_version));

TZ_FIELDS(Layout, TZ_FIELD(size), TZ_FIELD(tile_size), TZ_FIELD(orientation), TZ_FIELD(infinite),
          TZ_FIELD(render_order), TZ_FIELD(stagger_axis), TZ_FIELD(stagger_index), TZ_FIELD(hex_side), TZ_FIELD(skew));
TZ_FIELDS(Storage, TZ_FIELD(encoding), TZ_FIELD(compression_level), TZ_FIELD(chunk_size), TZ_FIELD(last_export));
TZ_FIELDS(GeneratedIds, TZ_FIELD(layers), TZ_FIELD(objects), TZ_FIELD(reassigned_layers), TZ_FIELD(reassigned_objects));
TZ_FIELDS(Map, TZ_FIELD(layout), TZ_FIELD(layers), TZ_FIELD(path), TZ_FIELD(class_name), TZ_FIELD(properties),
          TZ_FIELD(background), TZ_FIELD(parallax_origin), TZ_FIELD(project), TZ_FIELD(storage),
          TZ_FIELD(next_layer_id), TZ_FIELD(next_object_id), TZ_FIELD(source_details), TZ_FIELD(generated_ids));
// clang-format on

} // namespace tz::model
