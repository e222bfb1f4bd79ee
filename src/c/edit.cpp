#include "c/handles.hpp"

#include <terrazzo/model/edit.hpp>

using namespace tz;
using namespace tz::c;

namespace {

Layer make_empty_layer(tz_layer_kind kind, const char* name) {
    switch (kind) {
    case TZ_LAYER_TILES: return {name, TileLayer()};
    case TZ_LAYER_OBJECTS: return {name, ObjectLayer()};
    case TZ_LAYER_IMAGE: return {name, ImageLayer()};
    default: return {name, GroupLayer()};
    }
}

Check validate_style(const tz_layer_style* style) {
    TZ_REQUIRE(style);
    return TZ_CHECK(is_fraction(style->opacity), is_finite(style->offset), is_finite(style->parallax),
                    is_enumerator(style->blend, TZ_BLEND_EXCLUSION));
}
} // namespace

tz_status tz_map_set_tile(tz_map* map, const char* layer_name, tz_point cell, tz_tile tile, tz_flips flips,
                          tz_error* error) {
    return tz_map_fill_tiles(map, layer_name, {cell.x, cell.y, 1, 1}, tile, flips, error);
}

tz_status tz_map_fill_tiles(tz_map* map, const char* layer_name, tz_int_rect area, tz_tile tile,
                            tz_flips flips, tz_error* error) {
    return run(TZ_CHECK(is_editable(map), layer_name, is_valid_area(area), is_flips(flips)), error,
               [&]() -> Status {
                   TZ_REQUIRE(require_tileset(map->get(), tile));
                   if (tile.tileset == 0)
                       return clear_tiles(map->edit(), layer_name, from_c(area));
                   return fill_tiles(map->edit(), layer_name, from_c(area), from_c(map->get(), tile),
                                     static_cast<Flips>(flips), map->get_limits());
               });
}

tz_status tz_map_fill_empty_cells(tz_map* map, const char* layer_name, tz_int_rect area, tz_tile tile,
                                  tz_flips flips, tz_error* error) {
    return run(TZ_CHECK(is_editable(map), layer_name, is_valid_area(area), is_flips(flips)), error,
               [&]() -> Status {
                   TZ_REQUIRE(require_tileset(map->get(), tile));
                   return fill_empty_cells(map->edit(), layer_name, from_c(area), from_c(map->get(), tile),
                                           static_cast<Flips>(flips), map->get_limits());
               });
}

tz_status tz_map_replace_tiles(tz_map* map, const char* layer_name, tz_int_rect area, tz_tile old_tile,
                               tz_tile new_tile, tz_error* error) {
    return run(TZ_CHECK(is_editable(map), layer_name, is_valid_area(area)), error, [&]() -> Status {
        TZ_REQUIRE(require_tileset(map->get(), old_tile), require_tileset(map->get(), new_tile));
        Map& target = map->edit();
        if (new_tile.tileset == 0)
            return clear_tiles(target, layer_name, from_c(area), from_c(target, old_tile));
        return replace_tiles(target, layer_name, from_c(area), from_c(target, old_tile),
                             from_c(target, new_tile));
    });
}

tz_status tz_map_make_cell(tz_map* map, tz_tile tile, tz_flips flips, tz_cell* cell) {
    return run(TZ_CHECK(is_editable(map), is_flips(flips), cell), [&]() -> Check {
        TZ_REQUIRE(require_tile(map->get(), tile));
        *cell = std::bit_cast<tz_cell>(map->edit().cell(from_c(map->get(), tile), static_cast<Flips>(flips)));
        return {};
    });
}

tz_status tz_map_write_cells(tz_map* map, tz_layer_id layer, tz_int_rect area, const tz_cell* cells,
                             size_t count) {
    return run(
        TZ_CHECK(is_editable(map), is_cell_area(area), is_array(cells, count), has_cell_count(area, count)),
        [&]() -> Check {
            Map& target = map->edit();
            Layer* output = target.find_layer(LayerId{layer});
            const auto is_map_cell = [palette_size = target.palette().size()](tz_cell cell) {
                return cell == 0 || (TZ_CELL_INDEX(cell) != 0 && TZ_CELL_INDEX(cell) < palette_size);
            };
            TZ_REQUIRE(require_layer(output, TZ_LAYER_TILES), std::all_of(cells, cells + count, is_map_cell),
                       count == 0 || intersection(from_c(area), target.layout.valid_cells()) == from_c(area));
            output->tiles()->write(from_c(area), {reinterpret_cast<const Cell*>(cells), count});
            return {};
        });
}

tz_status tz_map_add_tileset(tz_map* map, const char* path, const tz_load_options* options, uint32_t* index,
                             tz_error* error) {
    return run(TZ_CHECK(is_editable(map), path, validate(options), index), error, [&] {
        return Loader(from_c(options)).load_tileset(native_path(path)).transform([&](const auto& tileset) {
            const auto existing = map->get().tilesets();
            const auto same_file =
                std::ranges::find(existing, tileset->path, [](const auto& other) { return other->path; });
            *index = static_cast<uint32_t>(
                map->edit().add_tileset(same_file == existing.end() ? tileset : *same_file) + 1);
            return Success{};
        });
    });
}

tz_status tz_map_add_layer(tz_map* map, tz_layer_kind kind, const char* name, tz_layer_id parent,
                           tz_layer_id* id) {
    return run(TZ_CHECK(is_idle(map), is_enumerator(kind, TZ_LAYER_GROUP), name, id), [&]() -> Check {
        Map& target = map->edit();
        Layer* group = parent == 0 ? nullptr : target.find_layer(LayerId{parent});
        TZ_REQUIRE(parent == 0 ? Check() : require_layer(group, TZ_LAYER_GROUP));
        *id = std::to_underlying(
            target.add_layer(make_empty_layer(kind, name), group ? group->group() : nullptr).id);
        return {};
    });
}

tz_status tz_map_remove_layer(tz_map* map, tz_layer_id layer) {
    return run(TZ_CHECK(is_idle(map)), [&] {
        const Layer* found = map->get().find_layer(LayerId{layer});
        const Check check = require_found(found);
        if (found)
            map->edit().remove_layer(*found);
        return check;
    });
}

tz_status tz_map_move_layer(tz_map* map, const char* layer_name, size_t index, const char* group_name,
                            tz_error* error) {
    return run(TZ_CHECK(is_idle(map), layer_name), error,
               [&] { return move_layer(map->edit(), layer_name, index, to_string_view(group_name)); });
}

tz_status tz_map_set_layer_style(tz_map* map, tz_layer_id layer, const tz_layer_style* style) {
    return run(TZ_CHECK(is_editable(map), validate_style(style)), [&] {
        Layer* found = map->edit().find_layer(LayerId{layer});
        if (found)
            found->style = {style->visible,          style->opacity,
                            from_c(style->tint),     from_c(style->offset),
                            from_c(style->parallax), static_cast<BlendMode>(style->blend)};
        return require_found(found);
    });
}

tz_status tz_map_add_object(tz_map* map, const char* layer_name, const tz_object* object, tz_object_id* id,
                            tz_error* error) {
    return run(TZ_CHECK(is_idle(map), layer_name, validate(object), id), error, [&]() -> Status {
        TZ_REQUIRE(require_tileset(map->get(), object->tile));
        Object value;
        assign_object(map->get(), *object, value);
        const Result<ObjectId> added = add_object(map->edit(), layer_name, std::move(value));
        if (added)
            *id = std::to_underlying(*added);
        return added;
    });
}

tz_status tz_map_set_object(tz_map* map, const tz_object* object, tz_error* error) {
    return run(TZ_CHECK(is_editable(map), validate(object)), error, [&]() -> Check {
        const FoundObject found = map->get().find_object(ObjectId{object->id});
        TZ_REQUIRE(require_found(found.object, "`object->id` matches no object of the map"),
                   require_tileset(map->get(), object->tile));
        // The strings of `object` may point into the map's object, so the new value is built in a copy.
        Object value = *found;
        assign_object(map->get(), *object, value);
        map->edit().edit_object(value.id, [&](Object& target) { target = std::move(value); });
        return {};
    });
}

tz_status tz_map_move_object(tz_map* map, tz_object_id id, tz_vec2 position, tz_error* error) {
    return run(TZ_CHECK(is_editable(map), is_finite(position)), error,
               [&] { return move_object(map->edit(), ObjectId{id}, from_c(position)); });
}

tz_status tz_map_remove_object(tz_map* map, tz_object_id id) {
    return run(TZ_CHECK(is_idle(map)),
               [&] { return require_found(map->edit().remove_object(ObjectId{id})); });
}
