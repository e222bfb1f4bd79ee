#pragma once

/// `Lanes` is an x and a y in one register. It is a vector type of GCC and Clang, and a struct elsewhere, or
/// if TERRAZZO_SCALAR_LANES is defined.

#include <terrazzo/model/geometry.hpp>

#include <bit>

namespace tz::collide {

#if defined(__GNUC__) && !defined(TERRAZZO_SCALAR_LANES)

using Lanes = double __attribute__((vector_size(2 * sizeof(double))));

/// In each lane, `a < b ? if_less : otherwise`.
inline Lanes select_if_less(Lanes a, Lanes b, Lanes if_less, Lanes otherwise) {
    return a < b ? if_less : otherwise;
}
/// In each lane, `a <= b ? if_at_most : otherwise`.
inline Lanes select_if_at_most(Lanes a, Lanes b, Lanes if_at_most, Lanes otherwise) {
    return a <= b ? if_at_most : otherwise;
}
inline Lanes swap_lanes(Lanes lanes) {
    return __builtin_shufflevector(lanes, lanes, 1, 0);
}

#else

struct Lanes {
    double x = 0;
    double y = 0;

    double operator[](std::size_t index) const { return index == 0 ? x : y; }
    Lanes operator-() const { return {-x, -y}; }
    Lanes operator+(Lanes other) const { return {x + other.x, y + other.y}; }
    Lanes operator-(Lanes other) const { return {x - other.x, y - other.y}; }
    Lanes operator*(Lanes other) const { return {x * other.x, y * other.y}; }
    Lanes operator/(Lanes other) const { return {x / other.x, y / other.y}; }
};

inline Lanes select_if_less(Lanes a, Lanes b, Lanes if_less, Lanes otherwise) {
    return {a.x < b.x ? if_less.x : otherwise.x, a.y < b.y ? if_less.y : otherwise.y};
}
inline Lanes select_if_at_most(Lanes a, Lanes b, Lanes if_at_most, Lanes otherwise) {
    return {a.x <= b.x ? if_at_most.x : otherwise.x, a.y <= b.y ? if_at_most.y : otherwise.y};
}
inline Lanes swap_lanes(Lanes lanes) {
    return {lanes.y, lanes.x};
}

#endif

inline Lanes to_lanes(const Vec2& vector) {
    return std::bit_cast<Lanes>(vector);
}
inline Lanes fill_lanes(double value) {
    return Lanes{value, value};
}
inline Lanes min_lanes(Lanes a, Lanes b) {
    return select_if_less(a, b, a, b);
}
inline Lanes max_lanes(Lanes a, Lanes b) {
    return select_if_less(b, a, a, b);
}

} // namespace tz::collide
