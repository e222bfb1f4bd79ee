#pragma once

#include "level/versions/find_conflicts.hpp"

namespace tz::level {

/// Fails if one side has changed the meaning of the positions or tile ids in the other's edits, so that no
/// comparison of single values can find the conflict.
Result<> check_mergeability(const MergeVersions& versions);

} // namespace tz::level
