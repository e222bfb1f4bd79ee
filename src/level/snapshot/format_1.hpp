#pragma once

#include "level/snapshot/archive.hpp"

namespace tz::level {

/// These read the body of a snapshot of format 1, and convert it to the current records.
void read_format_1(ArchiveReader& reader, LevelSnapshot& snapshot);
void read_format_1(ArchiveReader& reader, WorldSnapshot& snapshot);

} // namespace tz::level
