#pragma once

#include <terrazzo/base/export.hpp>
#include <terrazzo/model/tileset.hpp>

namespace tz {

/// How a shape obstructs movement, from least to most.
enum class CollisionType : std::uint8_t {
    None,
    Sensor,   ///< Blocks nothing, but overlap queries find it: a trigger or a ladder.
    Platform, ///< Blocks only what crosses it from above.
    Solid,
};

/// Reads a property's value: "none", "sensor", "platform" or "solid" in any letter case, or a bool for solid
/// or none. Returns no value for anything else, and for a null `value`.
TERRAZZO_API std::optional<CollisionType> parse_collision_type(const Value* value);

} // namespace tz
