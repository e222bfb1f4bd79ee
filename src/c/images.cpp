#include "c/drawing.hpp"
#include "c/handles.hpp"

using namespace tz;
using namespace tz::c;

tz_image_cache* tz_create_image_cache(const tz_load_options* options, tz_error* error) {
    return create<tz_image_cache>(validate(options), error,
                                  [&] { return new tz_image_cache{ImageCache(from_c(options))}; });
}

void tz_image_cache_destroy(tz_image_cache* images) {
    delete images;
}

tz_status tz_image_cache_preload(tz_image_cache* images, const tz_map* map) {
    return run(TZ_CHECK(images, map), [&] { images->value.preload(map->get()); });
}

tz_status tz_image_cache_add_font(tz_image_cache* images, const void* data, size_t size, tz_error* error) {
    return run(TZ_CHECK(images, is_array(data, size)), error,
               [&] { return images->value.add_font(std::string(to_bytes(data, size))); });
}

tz_status tz_image_cache_forget(tz_image_cache* images, const char* path) {
    return run(TZ_CHECK(images, path), [&] { images->value.forget(path); });
}

tz_status tz_image_cache_forget_unused(tz_image_cache* images) {
    return run(TZ_CHECK(images), [&] { images->value.forget_unused(); });
}

tz_status tz_image_cache_take_warnings(tz_image_cache* images, const tz_diagnostic** warnings,
                                       size_t* count) {
    return run(TZ_CHECK(images, warnings, count), [&] {
        images->warnings.assign(images->value.take_warnings());
        export_array(images->warnings.get_items(), warnings, count);
    });
}

tz_image* tz_load_image(tz_image_cache* images, const char* path, tz_error* error) {
    return create<tz_image>(TZ_CHECK(images, path && *path), error, [&]() -> Result<tz_image*> {
        const Result<ImageRef> image = images->value.load(path);
        if (!image)
            return image.error();
        return new tz_image{std::make_shared<ImageRef>(*image)};
    });
}

tz_image* tz_create_image(tz_image_cache* images, const char* path, tz_size size, const tz_color* pixels,
                          tz_error* error) {
    return create<tz_image>(
        TZ_CHECK(images, path && *path, images && is_valid_size(size, images->value.limits()), pixels), error,
        [&] {
            Image image(from_c(size));
            std::ranges::copy(from_c(pixels, image.pixels().size()), image.pixels().begin());
            return new tz_image{std::make_shared<ImageRef>(images->value.add(path, std::move(image)))};
        });
}

tz_size tz_image_get_size(const tz_image* image) {
    return image ? to_c(image->value->size) : tz_size{};
}

void tz_image_destroy(tz_image* image) {
    delete image;
}
