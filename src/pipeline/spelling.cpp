#include "pipeline/spelling.hpp"

#include "base/text.hpp"

namespace tz::pipeline {

bool is_likely_misspelling(std::string_view name, std::string_view expected) {
    constexpr std::size_t min_length = 4;
    if (name == expected)
        return false;
    // Strips the common prefix and suffix, which leaves the edit.
    std::string_view actual_part = name;
    std::string_view expected_part = expected;
    while (!actual_part.empty() && !expected_part.empty() &&
           to_lower(actual_part.front()) == to_lower(expected_part.front())) {
        actual_part.remove_prefix(1);
        expected_part.remove_prefix(1);
    }
    while (!actual_part.empty() && !expected_part.empty() &&
           to_lower(actual_part.back()) == to_lower(expected_part.back())) {
        actual_part.remove_suffix(1);
        expected_part.remove_suffix(1);
    }
    if (actual_part.empty() && expected_part.empty())
        return true;
    if (expected.size() < min_length || std::ranges::any_of(actual_part, is_digit) ||
        std::ranges::any_of(expected_part, is_digit))
        return false;
    const bool is_transposition = actual_part.size() == 2 && expected_part.size() == 2 &&
                                  actual_part[0] == expected_part[1] && actual_part[1] == expected_part[0];
    // Names such as "offsetX" and "offsetY" are siblings.
    const bool differs_by_axis = actual_part.size() == 1 && expected_part.size() == 1 &&
                                 std::string_view("xyz").contains(to_lower(actual_part[0])) &&
                                 std::string_view("xyz").contains(to_lower(expected_part[0]));
    return is_transposition || (actual_part.size() <= 1 && expected_part.size() <= 1 && !differs_by_axis);
}

} // namespace tz::pipeline
