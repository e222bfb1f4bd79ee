#include "c/drawing.hpp"

#include <terrazzo/draw/camera_follower.hpp>

using namespace tz;
using namespace tz::c;

struct tz_camera_follower {
    CameraFollower value;
};

namespace {

Check validate_camera(const tz_camera* camera) {
    return TZ_CHECK(camera, camera && is_valid_area(camera->viewport));
}

Camera to_camera(const tz_camera& camera) {
    const Rect bounds = from_c(camera.bounds);
    return {from_c(camera.viewport),
            from_c(camera.center),
            camera.zoom,
            camera.rotation,
            bounds == Rect{} ? std::nullopt : std::optional(bounds),
            camera.snap_to_pixels ? Snapping::Pixel : Snapping::Off,
            camera.y_up ? YAxis::Up : YAxis::Down};
}

/// Calls `change(Camera&)`, which may set the center and the zoom.
template <class Change>
tz_status edit_camera(tz_camera* camera, const Check& arguments, const Change& change) {
    return run(TZ_CHECK(validate_camera(camera), arguments), [&] {
        Camera value = to_camera(*camera);
        change(value);
        camera->center = to_c(value.center);
        camera->zoom = value.zoom;
    });
}

CameraFollowOptions to_follow_options(const tz_camera_follower_options* options) {
    if (!options)
        return {};
    return {from_c(options->dead_zone), from_c(options->look_ahead), options->max_look_ahead,
            options->half_life,         options->room_transition,    from_c(options->offset)};
}
} // namespace

tz_camera tz_default_camera() {
    return {.zoom = 1};
}

tz_view tz_camera_get_view(const tz_camera* camera) {
    return get_or(tz_view{}, validate_camera(camera), [&] { return to_c(to_camera(*camera).view()); });
}

tz_status tz_camera_pan(tz_camera* camera, tz_vec2 pixels) {
    return edit_camera(camera, TZ_CHECK(is_finite(pixels)),
                       [&](Camera& value) { value.pan(from_c(pixels)); });
}

tz_status tz_camera_zoom_at(tz_camera* camera, tz_vec2 on_screen, double factor) {
    return edit_camera(camera, TZ_CHECK(is_finite(on_screen), std::isnormal(factor)),
                       [&](Camera& value) { value.zoom_at(from_c(on_screen), factor); });
}

tz_status tz_camera_fit(tz_camera* camera, tz_rect area) {
    return edit_camera(camera, TZ_CHECK(is_finite(area)), [&](Camera& value) { value.fit(from_c(area)); });
}

tz_view tz_make_screen_view(tz_int_rect viewport) {
    return to_c(View{.viewport = from_c(viewport)});
}

tz_status tz_view_get_visible_area(const tz_view* view, tz_rect* area) {
    return run(TZ_CHECK(validate(view), area), [&] { *area = to_c(from_c(*view).visible_area()); });
}

tz_camera_follower_options tz_default_camera_follower_options() {
    const CameraFollowOptions options;
    return {to_c(options.dead_zone), to_c(options.look_ahead), options.max_look_ahead,
            options.half_life,       options.room_transition,  to_c(options.offset)};
}

tz_camera_follower* tz_create_camera_follower(const tz_camera_follower_options* options, tz_error* error) {
    return create<tz_camera_follower>(
        {}, error, [&] { return new tz_camera_follower{CameraFollower(to_follow_options(options))}; });
}

tz_status tz_camera_follower_set_options(tz_camera_follower* follower,
                                         const tz_camera_follower_options* options) {
    return run(TZ_CHECK(follower), [&] { follower->value.options = to_follow_options(options); });
}

tz_status tz_camera_follower_set_rooms(tz_camera_follower* follower, const tz_rect* rooms, size_t count) {
    return run(TZ_CHECK(follower, is_array(rooms, count)),
               [&] { follower->value.set_rooms(to_vector(from_c(rooms, count))); });
}

tz_status tz_camera_follower_reset(tz_camera_follower* follower) {
    return run(TZ_CHECK(follower), [&] { follower->value.reset(); });
}

tz_status tz_camera_follower_update(tz_camera_follower* follower, tz_camera* camera, tz_vec2 target,
                                    double seconds) {
    return edit_camera(camera, TZ_CHECK(follower, std::isfinite(seconds)), [&](Camera& value) {
        follower->value.update(value, from_c(target), Seconds(seconds));
    });
}

void tz_camera_follower_destroy(tz_camera_follower* follower) {
    delete follower;
}
