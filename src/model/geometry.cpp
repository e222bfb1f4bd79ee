#include <terrazzo/model/geometry.hpp>

#include <terrazzo/base/math.hpp>

namespace tz {

Transform Transform::rotation(double degrees) {
    const auto [sine, cosine] = compute_sine_cosine(degrees);
    return {{cosine, sine}, {-sine, cosine}, {}};
}

Rect Transform::bounds(const Rect& rect) const {
    const Vec2 horizontal = x_axis * rect.width;
    const Vec2 vertical = y_axis * rect.height;
    const Vec2 corner = (*this)(rect.position());
    return {corner.x + std::min(horizontal.x, 0.0) + std::min(vertical.x, 0.0),
            corner.y + std::min(horizontal.y, 0.0) + std::min(vertical.y, 0.0),
            std::abs(horizontal.x) + std::abs(vertical.x), std::abs(horizontal.y) + std::abs(vertical.y)};
}

Transform Transform::inverse() const {
    const double scale = is_invertible() ? determinant() : NAN;
    const Transform linear{Vec2{y_axis.y, -x_axis.y} / scale, Vec2{-y_axis.x, x_axis.x} / scale, {}};
    return linear.moved(-linear.direction(origin));
}

} // namespace tz
