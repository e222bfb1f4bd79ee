#pragma once

#include <string>
#include <string_view>
#include <unordered_map>

namespace tz::pipeline {

/// Makes valid and distinct C++ identifiers for one scope, from any text.
class IdentifierScope {
public:
    /// Returns `name` unchanged if it is valid and unused.
    std::string add(std::string_view name);

private:
    std::unordered_map<std::string, int> use_counts_;
};

/// Returns an ASCII string literal that contains exactly the bytes of `text`.
std::string format_cpp_literal(std::string_view text);

} // namespace tz::pipeline
