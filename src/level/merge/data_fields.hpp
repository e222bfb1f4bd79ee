#pragma once

/// Which fields of the model a diff covers, and which of them it divides further.

#include "model/interface/fields.hpp"

namespace tz::level {

template <class T, class... Types>
concept AnyOf = (std::same_as<T, Types> || ...);

/// The structs whose fields merge separately. The excluded ones are single values.
template <class T>
concept Mergeable =
    model::HasFields<T> && !AnyOf<T, Vec2, Point, Size, IntRect, Color, ImageRef, TileRef, ExportSettings>;

/// The types of the fields that describe a map's structure or origin, rather than hold its data.
template <class T>
concept Structural = AnyOf<T, ObjectId, LayerId, std::vector<Layer>, GeneratedIds,
                           std::shared_ptr<const Project>, SourceDetails>;

/// Calls `visit(field)` for each field of `T` that a diff covers.
template <class T, class Visit>
void for_each_data_field(Visit visit) {
    model::for_each_field<T>([&]<class Field>(const Field& field) {
        if constexpr (!Structural<typename Field::Type>) {
            const std::string_view name = field.name;
            const bool is_bookkeeping = std::same_as<T, Map> ? name == "path" || name.starts_with("next_")
                                                             : std::same_as<T, Tile> && name == "id";
            if (!is_bookkeeping)
                visit(field);
        }
    });
}

} // namespace tz::level
