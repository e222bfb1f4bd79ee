#include <terrazzo/surface/collision_type.hpp>

#include "base/text.hpp"

#include <algorithm>
#include <array>

namespace tz {

std::optional<CollisionType> parse_collision_type(const Value* value) {
    if (!value)
        return {};
    if (const bool* solid = value->get_if<bool>())
        return *solid ? CollisionType::Solid : CollisionType::None;
    constexpr std::array<std::string_view, 4> names{"none", "sensor", "platform", "solid"};
    if (const auto* text = value->get_if<std::string>())
        for (std::size_t i = 0; i < names.size(); ++i)
            if (std::ranges::equal(*text, names[i], {}, to_lower))
                return static_cast<CollisionType>(i);
    return {};
}

} // namespace tz
