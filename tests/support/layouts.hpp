#pragma once

#include <terrazzo/model/map.hpp>

#include <rapidcheck.h>

#include <ostream>

namespace tz {

inline std::ostream& operator<<(std::ostream& out, Vec2 v) {
    return out << '(' << v.x << ", " << v.y << ')';
}
inline std::ostream& operator<<(std::ostream& out, Point p) {
    return out << to_vec2(p);
}
inline std::ostream& operator<<(std::ostream& out, Size s) {
    return out << s.width << 'x' << s.height;
}
inline std::ostream& operator<<(std::ostream& out, const IntRect& r) {
    return out << r.size() << " at " << r.position();
}

} // namespace tz

namespace tz::test {

/// Generates a uniform value in [`low`, `high`], whatever the test size. Call inside `rc::check`.
inline int generate_int(int low, int high) {
    return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(low, high + 1));
}

inline double generate_double(double low, double high) {
    return low + (high - low) * generate_int(0, 1'000'002) / 1'000'003.0;
}

/// Generates a layout of any orientation, with odd and even sizes.
inline Layout generate_layout() {
    Layout layout{{generate_int(1, 12), generate_int(1, 12)},
                  {generate_int(6, 33), generate_int(6, 33)},
                  static_cast<Orientation>(generate_int(0, 4))};
    layout.render_order = static_cast<RenderOrder>(generate_int(0, 3));
    layout.stagger_axis = static_cast<StaggerAxis>(generate_int(0, 1));
    layout.stagger_index = static_cast<StaggerIndex>(generate_int(0, 1));
    layout.hex_side = generate_int(1, std::min(layout.tile_size.width, layout.tile_size.height) - 2);
    layout.skew = {generate_int(-5, 5), generate_int(-5, 5)};
    return layout;
}

} // namespace tz::test
