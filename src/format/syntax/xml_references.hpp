#pragma once

#include "format/interface/parse_tree.hpp"

namespace tz::format {

/// Finds the first reference that pugixml would silently misread: a character reference that is not a Unicode
/// scalar value or is 0, or an entity other than the five predefined ones.
std::optional<SyntaxError> find_invalid_reference(std::string_view xml);

} // namespace tz::format
