/// \file
/// Custom properties, resolved as the editor shows them: an owner's own over those that it inherits.
#ifndef TERRAZZO_C_PROPERTIES_H
#define TERRAZZO_C_PROPERTIES_H

#include <terrazzo/c/map.h>

TZ_BEGIN_DECLARATIONS

typedef int32_t tz_owner_kind;
enum {
    TZ_OWNER_NONE,
    TZ_OWNER_MAP,
    TZ_OWNER_LAYER,
    TZ_OWNER_OBJECT,
    TZ_OWNER_TILESET,
    TZ_OWNER_TILE,
    TZ_OWNER_TILE_SHAPE
};

/// Refers to the properties of one owner, by ids that are checked on each use. It borrows `map`.
typedef struct tz_properties {
    tz_map* map;
    tz_owner_kind kind; ///< `TZ_OWNER_NONE` has no properties.
    int32_t id;         ///< Of a layer, an object or a tile's collision shape.
    tz_tile tile;       ///< Selects a tileset, a tile or a shape's tile.
} tz_properties;

typedef int32_t tz_value_type;
enum {
    TZ_VALUE_STRING,
    TZ_VALUE_INT,
    TZ_VALUE_FLOAT,
    TZ_VALUE_BOOL,
    TZ_VALUE_COLOR,
    TZ_VALUE_FILE,
    TZ_VALUE_OBJECT,
    TZ_VALUE_CLASS,
    TZ_VALUE_LIST
};

/// A named value of any type. The fields of other types are zero or empty.
typedef struct tz_property {
    const char* name;                   ///< Empty for an item of a list.
    const char* custom_type;            ///< The project's enum or class, or empty.
    const char* string;                 ///< A string, or the resolved path of a file.
    const struct tz_property* children; ///< The members of a class value, or the items of a list.
    size_t child_count;
    double number; ///< A float.
    tz_value_type type;
    int32_t integer; ///< An int, or the id of an object.
    tz_color color;
    bool boolean; ///< A bool, or whether a color is set.
} tz_property;

/// Returns a reference to the properties of `map` itself.
TZ_API tz_properties tz_get_map_properties(tz_map* map);
/// Returns a reference to the properties of a layer of `map`.
TZ_API tz_properties tz_get_layer_properties(tz_map* map, tz_layer_id layer);
/// Returns a reference to the properties of an object of `map`, with those of its template, tile and class.
TZ_API tz_properties tz_get_object_properties(tz_map* map, tz_object_id object);
/// Returns a reference to the properties of the tileset at the 1-based `index` in `map`.
TZ_API tz_properties tz_get_tileset_properties(tz_map* map, uint32_t index);
/// Returns a reference to the properties of a tile of `map`.
TZ_API tz_properties tz_get_tile_properties(tz_map* map, tz_tile tile);

/// Gets an int. As in all these functions, `name` may be a path into class values, such as "stats.hp". After
/// `TZ_ERROR_NOT_FOUND` or `TZ_ERROR_TYPE_MISMATCH`, `*value` is unchanged, so it can hold a default.
TZ_API tz_status tz_get_int(tz_properties owner, const char* name, int32_t* value);
/// Gets a float or an int into the caller's `value`.
TZ_API tz_status tz_get_float(tz_properties owner, const char* name, double* value);
/// Gets a bool into the caller's `value`.
TZ_API tz_status tz_get_bool(tz_properties owner, const char* name, bool* value);
/// Gets a color into the caller's `value`. An unset color is `TZ_ERROR_TYPE_MISMATCH`.
TZ_API tz_status tz_get_color(tz_properties owner, const char* name, tz_color* value);
/// Gets the id that an object property refers to, which may be 0.
TZ_API tz_status tz_get_object_id(tz_properties owner, const char* name, tz_object_id* value);
/// Gets a value of one of the project's enums: its index, or for flags bit i for the value at index i.
TZ_API tz_status tz_get_enum(tz_properties owner, const char* name, uint32_t* value);
/// Gets a string, which is valid until the map is edited, updated or destroyed.
TZ_API tz_status tz_get_string(tz_properties owner, const char* name, const char** value);
/// Gets the resolved path of a file property, which is valid until the map is edited, updated or destroyed.
TZ_API tz_status tz_get_file(tz_properties owner, const char* name, const char** value);
/// Gets a property of any type. Its strings and children are valid until the map next returns a
/// `tz_property`.
TZ_API tz_status tz_get_property(tz_properties owner, const char* name, tz_property* property);
/// Gets all properties, sorted by name. They are valid until the map next returns a `tz_property`.
TZ_API tz_status tz_list_properties(tz_properties owner, const tz_property** properties, size_t* count);

/// Sets a copy of `property` on a map, a layer or an object. Null strings count as empty.
TZ_API tz_status tz_set_property(tz_properties owner, const tz_property* property);
/// Removes one of the own properties of a map, a layer or an object, if it has it.
TZ_API tz_status tz_remove_property(tz_properties owner, const char* name);

TZ_END_DECLARATIONS

#endif
