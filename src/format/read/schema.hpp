#pragma once

#include <span>
#include <string_view>

namespace tz::format {

/// Returns the names of the fields that Tiled defines for a record. `record_name` is an XML element's name,
/// or the JSON key of the object or its array. Returns empty if the keys are user-defined.
std::span<const std::string_view> get_known_fields(std::string_view record_name);

} // namespace tz::format
