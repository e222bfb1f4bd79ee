#pragma once

#include <terrazzo/model/map.hpp>

#include <string>

namespace tz::test {

/// Returns the path of the first field in which two maps differ, or empty if they are equal. Ignores storage
/// details: the path, the encoding, declared image sizes, the size of an infinite layer, and tiles without
/// metadata.
std::string find_difference(const Map& a, const Map& b);

} // namespace tz::test
