#pragma once

#include <random>
#include <string>

namespace tz::fuzz {

/// Makes one change that is likely to leave XML or JSON well-formed, so that the input gets past the parser:
/// a number becomes an extreme one, a value another value, or an attribute, member or element is dropped or
/// copied elsewhere.
void mutate_structure(std::string& text, std::minstd_rand& random);

} // namespace tz::fuzz
