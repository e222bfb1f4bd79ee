/// \file
/// Cameras and views, which are plain values that the caller owns.
#ifndef TERRAZZO_C_CAMERA_H
#define TERRAZZO_C_CAMERA_H

#include <terrazzo/c/base.h>

TZ_BEGIN_DECLARATIONS

/// Moves a camera after a target, independently of the frame rate.
typedef struct tz_camera_follower tz_camera_follower;

typedef struct tz_camera {
    tz_int_rect viewport; ///< In pixels of the render target.
    tz_vec2 center;       ///< The point of game space at the center of the viewport.
    double zoom;          ///< Screen pixels for each unit.
    double rotation;      ///< In degrees.
    tz_rect bounds;       ///< Unless it is all zero, the view is clamped to this area.
    bool snap_to_pixels;  ///< Rounds the map and each sprite to screen pixels, so pixel art does not shimmer.
    bool y_up;            ///< Must equal that of the level's placement.
} tz_camera;

/// The transform and viewport of one frame.
typedef struct tz_view {
    tz_transform to_screen; ///< From game space to the pixels of the render target.
    tz_int_rect viewport;
    tz_vec2 eye; ///< The parallax viewpoint, if `has_eye`. Otherwise it is the center of the viewport.
    tz_vec2 snap_residual; ///< If `is_snapped`: the exact origin minus the snapped one.
    bool has_eye;
    bool is_snapped;
} tz_view;

/// Distances are in game units, and times in seconds.
typedef struct tz_camera_follower_options {
    tz_vec2 dead_zone;      ///< The size of the box in which the target moves without moving the camera.
    tz_vec2 look_ahead;     ///< The camera leads by the distance that the target covers in this time.
    double max_look_ahead;  ///< The longest lead.
    double half_life;       ///< The time in which the lag halves. 0 disables smoothing.
    double room_transition; ///< The duration of the pan between two rooms.
    tz_vec2 offset;         ///< From the target to the center of the view.
} tz_camera_follower_options;

/// Returns a camera at zoom 1 with an empty viewport, by value.
TZ_API tz_camera tz_default_camera(void);
/// Returns the view of `camera`, by value. It is all zero, and draws nothing, if `camera` is null or invalid.
TZ_API tz_view tz_camera_get_view(const tz_camera* camera);
/// Moves the camera by a number of screen pixels.
TZ_API tz_status tz_camera_pan(tz_camera* camera, tz_vec2 pixels);
/// Multiplies the zoom by `factor`. The point at the screen pixel `on_screen` stays fixed.
TZ_API tz_status tz_camera_zoom_at(tz_camera* camera, tz_vec2 on_screen, double factor);
/// Centers on `area`, in game space, at the largest zoom that shows all of it.
TZ_API tz_status tz_camera_fit(tz_camera* camera, tz_rect area);
/// Returns a view whose space is the pixels of the render target, by value.
TZ_API tz_view tz_make_screen_view(tz_int_rect viewport);
/// Gets the bounding box of the viewport in game space.
TZ_API tz_status tz_view_get_visible_area(const tz_view* view, tz_rect* area);

/// Returns the default options, by value.
TZ_API tz_camera_follower_options tz_default_camera_follower_options(void);
/// Returns an owned follower.
TZ_API tz_camera_follower* tz_create_camera_follower(const tz_camera_follower_options* options,
                                                     tz_error* error);
/// Replaces the follower's options with a copy of `options`.
TZ_API tz_status tz_camera_follower_set_options(tz_camera_follower* follower,
                                                const tz_camera_follower_options* options);
/// Confines the view to whichever of a copy of `rooms` contains the target.
TZ_API tz_status tz_camera_follower_set_rooms(tz_camera_follower* follower, const tz_rect* rooms,
                                              size_t count);
/// Makes the next update jump to the target. Call it after a teleport.
TZ_API tz_status tz_camera_follower_reset(tz_camera_follower* follower);
/// Moves `camera->center` toward `target`, for a frame of `seconds`.
TZ_API tz_status tz_camera_follower_update(tz_camera_follower* follower, tz_camera* camera, tz_vec2 target,
                                           double seconds);
/// Frees `follower`.
TZ_API void tz_camera_follower_destroy(tz_camera_follower* follower);

TZ_END_DECLARATIONS

#endif
