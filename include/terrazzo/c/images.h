/// \file
/// The image cache and the game's own images.
#ifndef TERRAZZO_C_IMAGES_H
#define TERRAZZO_C_IMAGES_H

#include <terrazzo/c/loading.h>

TZ_BEGIN_DECLARATIONS

/// Names an image in a file or in a cache. Draw lists keep it alive.
typedef struct tz_image tz_image;

/// Returns an owned cache on the file system, executor and limits of `options`. Its users keep it alive.
TZ_API tz_image_cache* tz_create_image_cache(const tz_load_options* options, tz_error* error);
/// Releases the caller's reference.
TZ_API void tz_image_cache_destroy(tz_image_cache* images);
/// Decodes every image that `map` uses now, in parallel, rather than in the first frame.
TZ_API tz_status tz_image_cache_preload(tz_image_cache* images, const tz_map* map);
/// Registers a copy of a TrueType or OpenType font of `size` bytes under its family name.
TZ_API tz_status tz_image_cache_add_font(tz_image_cache* images, const void* data, size_t size,
                                         tz_error* error);
/// Drops a changed file. Renderers show the new content from their next frame.
TZ_API tz_status tz_image_cache_forget(tz_image_cache* images, const char* path);
/// Drops the decoded images that have not been used since the last such call.
TZ_API tz_status tz_image_cache_forget_unused(tz_image_cache* images);
/// Gets the warnings since the last such call, such as missing images. They are valid until the next one.
TZ_API tz_status tz_image_cache_take_warnings(tz_image_cache* images, const tz_diagnostic** warnings,
                                              size_t* count);

/// Decodes a file into `images`, and returns an owned handle to it. The cause of a failure is among the
/// cache's warnings.
TZ_API tz_image* tz_load_image(tz_image_cache* images, const char* path, tz_error* error);
/// Stores a copy of width * height `pixels` in `images` under `path`, and returns an owned handle to them.
/// Calling it again with the same path updates the image.
TZ_API tz_image* tz_create_image(tz_image_cache* images, const char* path, tz_size size,
                                 const tz_color* pixels, tz_error* error);
/// Returns the size in pixels, or zero if `image` is null.
TZ_API tz_size tz_image_get_size(const tz_image* image);
/// Releases the caller's reference.
TZ_API void tz_image_destroy(tz_image* image);

TZ_END_DECLARATIONS

#endif
