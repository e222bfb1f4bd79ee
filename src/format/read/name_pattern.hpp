#pragma once

#include <terrazzo/model/result.hpp>

#include <array>
#include <span>
#include <string>
#include <vector>

namespace tz::format {

struct NameMatch {
    std::string name;
    std::array<std::string, 2> captures;
};

/// Returns the `names` that contain a match of `expression`. An expression without exactly two capture groups
/// matches nothing, with a warning. A malformed expression, or one that exceeds the step limit on any name,
/// is an error.
Result<std::vector<NameMatch>> match_names(const std::string& expression, std::span<const std::string> names);

} // namespace tz::format
