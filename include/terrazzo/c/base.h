/// \file
/// Statuses, errors, geometry, ids and byte buffers. Y points down, and angles are degrees clockwise.
#ifndef TERRAZZO_C_BASE_H
#define TERRAZZO_C_BASE_H

#include <terrazzo/c/api.h>

TZ_BEGIN_DECLARATIONS

/// `TZ_OK`, or the cause of a failure.
typedef int32_t tz_status;
enum {
    TZ_OK = 0,
    TZ_ERROR_READ_FAILED,        ///< A file or directory is missing or cannot be read.
    TZ_ERROR_WRITE_FAILED,       ///< A file cannot be written, or must not be replaced.
    TZ_ERROR_SYNTAX,             ///< XML, JSON or a pattern is malformed.
    TZ_ERROR_CORRUPT_DATA,       ///< An image, compressed data or a snapshot cannot be decoded.
    TZ_ERROR_WRONG_FILE_KIND,    ///< For example, a tileset where a map is expected.
    TZ_ERROR_INVALID_VALUE,      ///< A value in a file is missing, malformed or inconsistent.
    TZ_ERROR_TYPE_MISMATCH,      ///< A property or a layer does not have the required type.
    TZ_ERROR_NOT_FOUND,          ///< A name, id or index matches nothing.
    TZ_ERROR_CIRCULAR_REFERENCE, ///< A file refers to itself, directly or indirectly.
    TZ_ERROR_UNSUPPORTED,        ///< The format, this build or the device lacks a feature.
    TZ_ERROR_LIMIT_EXCEEDED,     ///< One of `tz_limits`, or another documented limit.
    TZ_ERROR_INVALID_ARGUMENT,   ///< An argument is null or outside its valid range.
    TZ_ERROR_CONFLICT,           ///< Two sets of edits cannot be merged.
    TZ_ERROR_CANCELLED,
    TZ_ERROR_SCRIPT,
    TZ_ERROR_DEVICE,     ///< A window system or graphics API failed.
    TZ_ERROR_STALE = 64, ///< A removed body, an unloaded level, or a draw list whose map has changed.
    TZ_ERROR_BUSY,       ///< The call is not allowed in the callback that is running.
    TZ_ERROR_OUT_OF_MEMORY,
    TZ_ERROR_UNSPECIFIED, ///< An exception from a callback or from the system.
};

/// The details of a failure. The caller owns it. Text that is too long is truncated between characters.
typedef struct tz_error {
    tz_status code;
    int32_t line; ///< 1-based; 0 if unknown.
    char message[512];
    char file[512];     ///< Empty if the input is not a file.
    char location[256]; ///< Within the file, such as `layer "Ground"`; may be empty.
    char text[1024];    ///< `file:line: error: location: message`, on one line and safe to print.
} tz_error;

/// A warning or a recoverable error. The strings belong to the handle that returned it, and are never null.
typedef struct tz_diagnostic {
    tz_status code;
    int32_t line; ///< 1-based; 0 if unknown.
    const char* message;
    const char* file;
    const char* location;
    const char* text; ///< All of the above, on one line and safe to print.
    bool is_warning;
} tz_diagnostic;

typedef struct tz_vec2 {
    double x, y;
} tz_vec2;

/// A cell's coordinates, or a pixel's.
typedef struct tz_point {
    int32_t x, y;
} tz_point;

typedef struct tz_size {
    int32_t width, height;
} tz_size;

typedef struct tz_rect {
    double x, y, width, height;
} tz_rect;

/// Excludes its right and bottom edges, which must lie within 2^30 of the origin.
typedef struct tz_int_rect {
    int32_t x, y, width, height;
} tz_int_rect;

/// Maps (x, y) to `origin + x_axis * x + y_axis * y`.
typedef struct tz_transform {
    tz_vec2 x_axis, y_axis, origin;
} tz_transform;

/// sRGB with straight alpha, unless a declaration says that it is premultiplied.
typedef struct tz_color {
    uint8_t r, g, b, a;
} tz_color;

typedef int32_t tz_layer_id;  ///< Unique within a map; 0 for none.
typedef int32_t tz_object_id; ///< Unique within a map; 0 for none.
typedef uint64_t tz_body_id;  ///< Has a generation, so it never refers to a later body; 0 for none.
typedef uint64_t tz_entity;   ///< The game's handle for a spawned object or cell.
#define TZ_NO_ENTITY UINT64_MAX

/// A map, alone or as part of a level.
typedef struct tz_map tz_map;
/// A map in a running game, with its clock, colliders, bodies, paths and entities.
typedef struct tz_level tz_level;
/// Levels that are loaded and unloaded around a focus.
typedef struct tz_world tz_world;
/// The colliders, bodies and pathfinder of a level or a world.
typedef struct tz_space tz_space;
/// Decoded images and fonts, shared by levels and renderers.
typedef struct tz_image_cache tz_image_cache;
/// A growable array of bytes.
typedef struct tz_buffer tz_buffer;

/// Returns the library's version, such as "0.1.0", in static storage.
TZ_API const char* tz_get_version(void);
/// Returns the name of `status` in kebab case, such as "read-failed", in static storage.
TZ_API const char* tz_get_status_name(tz_status status);

/// Appends a copy of `size` bytes to `buffer`.
TZ_API tz_status tz_buffer_append(tz_buffer* buffer, const void* data, size_t size);
/// Returns the bytes, followed by a null byte, or null if `buffer` is. They are valid until it changes or is
/// destroyed.
TZ_API const char* tz_buffer_get_data(const tz_buffer* buffer);
/// Returns the number of bytes, or 0 if `buffer` is null.
TZ_API size_t tz_buffer_get_size(const tz_buffer* buffer);
/// Frees a buffer that the caller owns.
TZ_API void tz_buffer_destroy(tz_buffer* buffer);

TZ_END_DECLARATIONS

#endif
