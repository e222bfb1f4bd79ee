#include "c/handles.hpp"

#include <terrazzo/grid/outline.hpp>

using namespace tz;
using namespace tz::c;

namespace tz::c {
namespace {

tz_text to_c_text(const Text& text) {
    return {text.content.c_str(),
            text.font_family.c_str(),
            text.pixel_size,
            to_c(text.color),
            std::to_underlying(text.horizontal),
            std::to_underlying(text.vertical),
            text.wrap,
            text.bold,
            text.italic,
            text.underline,
            text.strikeout,
            text.kerning};
}

tz_object to_c_object(const Map& map, const Object& object, LayerId layer) {
    return {std::to_underlying(object.id),
            std::to_underlying(layer),
            object.name.c_str(),
            to_c_string(class_of(object)),
            to_c(object.position),
            to_c(object.size),
            object.rotation,
            object.opacity,
            std::to_underlying(object.shape),
            std::to_underlying(object.flips),
            to_c(map, object.tile),
            to_c_array(object.points.data()),
            object.points.size(),
            object.text ? to_c_text(*object.text) : tz_default_text(),
            object.visible};
}

const std::vector<tz_object>& store_objects(tz_map& map, const ObjectLayer& objects, LayerId layer) {
    return convert_all(objects, map.objects,
                       [&](const Object& object) { return to_c_object(map.get(), object, layer); });
}
} // namespace

Check validate(const tz_text& text) {
    return TZ_CHECK(text.content, text.font_family, text.pixel_size > 0,
                    is_enumerator(text.horizontal, TZ_ALIGN_JUSTIFY),
                    is_enumerator(text.vertical, TZ_ALIGN_BOTTOM));
}

Text from_c(const tz_text& text) {
    return {text.content,
            text.font_family,
            text.pixel_size,
            from_c(text.color),
            static_cast<HorizontalAlignment>(text.horizontal),
            static_cast<VerticalAlignment>(text.vertical),
            text.wrap,
            text.bold,
            text.italic,
            text.underline,
            text.strikeout,
            text.kerning};
}

Check validate(const tz_object* object) {
    TZ_REQUIRE(object);
    return TZ_CHECK(is_finite(object->position), is_finite(object->size), std::isfinite(object->rotation),
                    is_fraction(object->opacity), is_enumerator(object->shape, TZ_OBJECT_TEXT),
                    is_flips(object->flips), is_array(object->points, object->point_count),
                    object->shape == TZ_OBJECT_TEXT ? validate(object->text) : Check());
}

void assign_object(const Map& map, const tz_object& source, Object& object) {
    // An inherited class stays inherited.
    if (to_string_view(source.class_name) != class_of(object))
        object.class_name = to_string_view(source.class_name);
    object.name = to_string_view(source.name);
    object.position = from_c(source.position);
    object.size = from_c(source.size);
    object.rotation = source.rotation;
    object.opacity = source.opacity;
    object.shape = static_cast<Shape>(source.shape);
    object.flips = static_cast<Flips>(source.flips);
    object.tile = from_c(map, source.tile);
    object.points = to_vector(from_c(source.points, source.point_count));
    object.text = object.shape == Shape::Text ? std::make_shared<Text>(from_c(source.text)) : nullptr;
    object.visible = source.visible;
}
} // namespace tz::c

tz_text tz_default_text() {
    return {.content = "",
            .font_family = "sans-serif",
            .pixel_size = 16,
            .color = to_c(Color{}),
            .kerning = true};
}

tz_object tz_default_object() {
    return {.name = "", .class_name = "", .opacity = 1, .text = tz_default_text(), .visible = true};
}

tz_status tz_map_get_object(const tz_map* map, tz_object_id id, tz_object* object) {
    return run(TZ_CHECK(map, object), [&] {
        const FoundObject found = map->get().find_object(ObjectId{id});
        if (found)
            *object = to_c_object(map->get(), *found, found.layer_id);
        return require_found(found.object);
    });
}

tz_object_id tz_map_find_object(const tz_map* map, const char* name_or_path) {
    return get_or(0, TZ_CHECK(map, name_or_path),
                  [&] { return std::to_underlying(map->get().find_object(name_or_path).object_id); });
}

tz_status tz_map_get_objects(tz_map* map, tz_layer_id layer, const tz_object** objects, size_t* count) {
    return run(TZ_CHECK(map, objects, count), [&]() -> Check {
        const Layer* source = map->get().find_layer(LayerId{layer});
        TZ_REQUIRE(require_layer(source, TZ_LAYER_OBJECTS));
        export_array(store_objects(*map, *source->objects(), source->id), objects, count);
        return {};
    });
}

tz_status tz_map_get_objects_of_class(tz_map* map, const char* class_name, const tz_object** objects,
                                      size_t* count) {
    return run(TZ_CHECK(map, class_name, objects, count), [&] {
        convert_all(map->get().objects_of_class(class_name), map->objects, [&](const FoundObject& found) {
            return to_c_object(map->get(), *found, found.layer_id);
        });
        export_array(map->objects, objects, count);
    });
}

tz_status tz_map_get_tile_shapes(tz_map* map, tz_tile tile, const tz_object** shapes, size_t* count) {
    return run(TZ_CHECK(map, shapes, count), [&]() -> Check {
        TZ_REQUIRE(require_tile(map->get(), tile));
        map->objects.clear();
        if (const ObjectLayer* layer = find_collision_layer(find_collision_tile(from_c(map->get(), tile))))
            store_objects(*map, *layer, LayerId::None);
        export_array(map->objects, shapes, count);
        return {};
    });
}

tz_status tz_map_get_object_outline(tz_map* map, tz_object_id id, int32_t curve_segments,
                                    const tz_vec2** points, size_t* count) {
    return run(TZ_CHECK(map, is_in_range(curve_segments, 4, 4096), points, count), [&]() -> Check {
        const FoundObject found = map->get().find_object(ObjectId{id});
        TZ_REQUIRE(require_found(found.object));
        map->outline = compute_map_outline(Grid(map->get().layout), *found, curve_segments);
        *points = to_c_array(map->outline.data());
        *count = map->outline.size();
        return {};
    });
}
