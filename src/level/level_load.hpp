#pragma once

#include "level/level_state.hpp"

namespace tz::level {

/// Makes a level of a loaded map. Any thread may call it; `LevelState::loader` is left unset.
Level make_level(LoadedMap loaded, const LevelOptions& options);

} // namespace tz::level
