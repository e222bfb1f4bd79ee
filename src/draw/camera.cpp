#include <terrazzo/draw/camera.hpp>

#include "draw/snapping.hpp"

namespace tz {
namespace {

Transform get_linear_transform(const Camera& camera) {
    const Transform zoom =
        Transform::scaling({camera.zoom, camera.y_axis == YAxis::Up ? -camera.zoom : camera.zoom});
    return camera.rotation == 0 ? zoom : zoom * Transform::rotation(-camera.rotation);
}

Vec2 get_clamped_center(const Camera& camera) {
    if (!camera.bounds || !get_linear_transform(camera).is_invertible())
        return camera.center;
    const Vec2 half = get_linear_transform(camera).inverse().bounds(to_rect(camera.viewport)).size() / 2;
    const auto clamp_axis = [](double value, double min, double max) {
        return min < max ? std::clamp(value, min, max) : (min + max) / 2;
    };
    const Rect& bounds = *camera.bounds;
    return {clamp_axis(camera.center.x, bounds.x + half.x, bounds.right() - half.x),
            clamp_axis(camera.center.y, bounds.y + half.y, bounds.bottom() - half.y)};
}

} // namespace

bool View::is_drawable() const {
    return !viewport.empty() && to_screen.is_invertible() && is_finite(to_screen.origin);
}

View Camera::view() const {
    Transform transform = get_linear_transform(*this);
    transform.origin = to_rect(viewport).center() - transform.direction(get_clamped_center(*this));
    if (snapping == Snapping::Off)
        return {transform, viewport};
    const Vec2 exact_origin = std::exchange(transform.origin, draw::snap_to_pixel(transform.origin));
    return {transform, viewport, std::nullopt, exact_origin - transform.origin};
}

void Camera::pan(Vec2 pixels) {
    if (!get_linear_transform(*this).is_invertible())
        return;
    center = get_clamped_center(*this) + get_linear_transform(*this).inverse().direction(pixels);
    center = get_clamped_center(*this);
}

void Camera::zoom_at(Vec2 on_screen, double factor) {
    if (!get_linear_transform(*this).is_invertible() || !std::isnormal(factor))
        return;
    const Vec2 center_offset =
        get_linear_transform(*this).inverse().direction(on_screen - to_rect(viewport).center());
    center = get_clamped_center(*this) + center_offset * (1 - 1 / factor);
    zoom *= factor;
}

void Camera::fit(const Rect& area) {
    center = area.center();
    const Vec2 required = Transform::rotation(-rotation).bounds(area).size();
    if (required.x > 0 && required.y > 0 && !viewport.empty())
        zoom = std::min(viewport.width / required.x, viewport.height / required.y);
}

} // namespace tz
