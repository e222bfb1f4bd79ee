/// \file
/// Objects and their shapes. Their strings and points are valid until the map is edited, updated or
/// destroyed.
#ifndef TERRAZZO_C_OBJECTS_H
#define TERRAZZO_C_OBJECTS_H

#include <terrazzo/c/map.h>

TZ_BEGIN_DECLARATIONS

typedef int32_t tz_object_shape;
enum {
    TZ_OBJECT_RECTANGLE,
    TZ_OBJECT_ELLIPSE,
    TZ_OBJECT_CAPSULE,
    TZ_OBJECT_POINT,
    TZ_OBJECT_POLYGON,
    TZ_OBJECT_POLYLINE,
    TZ_OBJECT_TEXT
};

typedef int32_t tz_horizontal_alignment;
enum { TZ_ALIGN_LEFT, TZ_ALIGN_CENTER, TZ_ALIGN_RIGHT, TZ_ALIGN_JUSTIFY };

typedef int32_t tz_vertical_alignment;
enum { TZ_ALIGN_TOP, TZ_ALIGN_MIDDLE, TZ_ALIGN_BOTTOM };

typedef struct tz_text {
    const char* content;
    const char* font_family;
    int32_t pixel_size;
    tz_color color;
    tz_horizontal_alignment horizontal;
    tz_vertical_alignment vertical;
    bool wrap, bold, italic, underline, strikeout, kerning;
} tz_text;

/// An object, with the values that it inherits from its template.
typedef struct tz_object {
    tz_object_id id;
    tz_layer_id layer;
    const char* name;
    const char* class_name; ///< Its own, else its template's, else its tile's.
    tz_vec2 position;       ///< In object space.
    tz_vec2 size;
    double rotation; ///< About the position.
    double opacity;
    tz_object_shape shape; ///< A tile takes precedence over it.
    tz_flips flips;        ///< Of the tile.
    tz_tile tile;
    const tz_vec2* points; ///< Of a polygon or polyline, relative to the position.
    size_t point_count;
    tz_text text; ///< Meaningful if `shape` is `TZ_OBJECT_TEXT`.
    bool visible;
} tz_object;

/// Returns the default text, whose strings are in static storage.
TZ_API tz_text tz_default_text(void);
/// Returns a visible, empty rectangle, whose strings are in static storage.
TZ_API tz_object tz_default_object(void);

/// Gets the object `id`, or `TZ_ERROR_NOT_FOUND` if it has been removed.
TZ_API tz_status tz_map_get_object(const tz_map* map, tz_object_id id, tz_object* object);
/// Returns the id of the first object with a name or a path such as "People/Mayor", or 0. Takes linear time.
TZ_API tz_object_id tz_map_find_object(const tz_map* map, const char* name_or_path);
/// Gets the objects of an object layer, in file order. The array is valid until the map next returns objects.
TZ_API tz_status tz_map_get_objects(tz_map* map, tz_layer_id layer, const tz_object** objects, size_t* count);
/// Gets the objects of a class, in all layers. The array is valid until the map next returns objects.
TZ_API tz_status tz_map_get_objects_of_class(tz_map* map, const char* class_name, const tz_object** objects,
                                             size_t* count);
/// Gets a tile's collision shapes, relative to its image's top-left corner. The array is valid until the map
/// next returns objects.
TZ_API tz_status tz_map_get_tile_shapes(tz_map* map, tz_tile tile, const tz_object** shapes, size_t* count);
/// Gets an object's outline in map space, before its layer's offset. An ellipse has `curve_segments` sides,
/// from 4 to 4096. The array is valid until the next such call.
TZ_API tz_status tz_map_get_object_outline(tz_map* map, tz_object_id id, int32_t curve_segments,
                                           const tz_vec2** points, size_t* count);

TZ_END_DECLARATIONS

#endif
