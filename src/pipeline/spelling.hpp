#pragma once

#include <string_view>

namespace tz::pipeline {

/// Returns true if `name` differs from `expected` only in letter case or, if `expected` has at least four
/// characters, by one insertion, deletion, substitution or transposition. A difference in digits is taken to
/// be deliberate.
bool is_likely_misspelling(std::string_view name, std::string_view expected);

} // namespace tz::pipeline
