#pragma once

/// `std::format` support for the model's small types, so that all messages print them alike.

#include <terrazzo/model/geometry.hpp>
#include <terrazzo/model/ids.hpp>

#include <format>
#include <utility>

namespace tz::model {

/// The base of a formatter that takes no format specification.
struct PlainFormatter {
    constexpr auto parse(std::format_parse_context& context) { return context.begin(); }
};

} // namespace tz::model

// NOLINTBEGIN(bugprone-std-namespace-modification): the constraints admit only this library's types.
template <class Id>
    requires std::same_as<Id, tz::ObjectId> || std::same_as<Id, tz::LayerId>
struct std::formatter<Id> : tz::model::PlainFormatter {
    auto format(Id id, auto& context) const {
        return std::format_to(context.out(), "{}", std::to_underlying(id));
    }
};

template <class Vector>
    requires std::same_as<Vector, tz::Point> || std::same_as<Vector, tz::Vec2>
struct std::formatter<Vector> : tz::model::PlainFormatter {
    auto format(Vector v, auto& context) const { return std::format_to(context.out(), "({}, {})", v.x, v.y); }
};
// NOLINTEND(bugprone-std-namespace-modification)

template <>
struct std::formatter<tz::Size> : tz::model::PlainFormatter {
    auto format(tz::Size size, auto& context) const {
        return std::format_to(context.out(), "{}x{}", size.width, size.height);
    }
};

template <>
struct std::formatter<tz::IntRect> : tz::model::PlainFormatter {
    auto format(const tz::IntRect& r, auto& context) const {
        return std::format_to(context.out(), "(x {}, y {}, width {}, height {})", r.x, r.y, r.width,
                              r.height);
    }
};
