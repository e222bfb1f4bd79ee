#include "format/read/name_pattern.hpp"

#include "base/text.hpp"
#include "format/read/regex.hpp"

#include <format>

namespace tz::format {
namespace {

constexpr std::size_t max_pattern_length = 256;
constexpr long max_match_steps = 200'000;

} // namespace

Result<std::vector<NameMatch>> match_names(const std::string& expression,
                                           std::span<const std::string> names) {
    const std::string subject = "the pattern " + quote_text(expression);
    const auto make_limit_error = [&](auto limit, std::string_view unit) {
        return make_error(ErrorCode::LimitExceeded,
                          std::format("{} exceeds the limit of {} {}", subject, limit, unit));
    };
    if (expression.size() > max_pattern_length)
        return make_limit_error(max_pattern_length, "characters");
    const auto regex = compile_regex(expression);
    if (!regex && regex.error() == RegexError::TooManyInstructions)
        return make_limit_error(Regex::max_instruction_count, "instructions with its repetitions expanded");
    if (!regex)
        return make_error(ErrorCode::SyntaxError, subject + " is not a supported regular expression");
    std::vector<NameMatch> matches;
    if (regex->group_slots.size() != 2)
        return {std::move(matches),
                {make_warning(ErrorCode::InvalidValue,
                              std::format("{} is ignored: it has {} capture groups, expected 2", subject,
                                          regex->group_slots.size()))}};
    for (const std::string& name : names) {
        const auto groups = search_regex(*regex, name, max_match_steps);
        if (!groups)
            return make_limit_error(max_match_steps, "matching steps");
        if (!groups->empty())
            matches.push_back({name, {std::string((*groups)[1]), std::string((*groups)[2])}});
    }
    return matches;
}

} // namespace tz::format
