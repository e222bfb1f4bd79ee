#pragma once

#include <terrazzo/level/streamed_world.hpp>

namespace tz::view {

/// Returns one line each for the picked cell or object, its class and its effective properties.
std::vector<std::string> format_caption(const WorldPick& pick);

} // namespace tz::view
