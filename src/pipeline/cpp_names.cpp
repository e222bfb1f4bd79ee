#include "pipeline/cpp_names.hpp"

#include "base/text.hpp"

namespace tz::pipeline {
namespace {

/// Keywords, lower-case macros of common systems, and the names that generated code uses itself.
constexpr std::string_view reserved_names =
    " alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t char32_t "
    "class"
    " compl concept const consteval constexpr constinit const_cast continue co_await co_return co_yield "
    "decltype"
    " default delete do double dynamic_cast else enum explicit export extern false float for friend goto if "
    "import"
    " inline int long module mutable namespace new noexcept not not_eq nullptr operator or or_eq private "
    "protected"
    " public register reinterpret_cast requires return short signed sizeof static static_assert static_cast "
    "struct"
    " switch template this thread_local throw true try typedef typeid typename typeof union unsigned using "
    "virtual"
    " void volatile wchar_t while xor xor_eq contract_assert"
    " assert errno stdin stdout stderr offsetof linux unix i386 sun near far small interface math_errhandling"
    " sched_priority L_tmpnam L_ctermid L_cuserid P_tmpdir describe has std tz ";

/// Headers may define any name in capitals as a macro: EOF, NULL, ERROR, M_PIf.
bool may_be_macro(std::string_view name) {
    const auto is_lower = [](char c) { return c >= 'a' && c <= 'z'; };
    const bool has_macro_prefix = name.starts_with("M_") || name.starts_with("PRI") ||
                                  name.starts_with("SCN") || name.starts_with("SYS_");
    return name.size() > 2 && (has_macro_prefix || std::ranges::none_of(name, is_lower));
}

std::string sanitize_identifier(std::string_view name) {
    std::string word;
    for (const char c : name) {
        if (is_letter(c) || is_digit(c))
            word += c;
        else if (const auto byte = static_cast<unsigned char>(c); byte >= 0x80)
            word += {'x', "0123456789abcdef"[byte >> 4], "0123456789abcdef"[byte & 15]};
        else if (!word.empty() && !word.ends_with('_'))
            word += '_';
    }
    if (word.ends_with('_'))
        word.pop_back();
    if (word.empty() || is_digit(word.front()))
        word.insert(0, word.empty() ? "unnamed" : "n");
    return word;
}

} // namespace

std::string IdentifierScope::add(std::string_view name) {
    const std::string word = sanitize_identifier(name);
    const bool is_reserved = may_be_macro(word) || reserved_names.contains(' ' + word + ' ');
    const std::string first_choice = is_reserved ? word + '_' : word;
    std::string identifier = first_choice;
    while (!use_counts_.emplace(identifier, 1).second)
        identifier = word + '_' + std::to_string(++use_counts_[first_choice]);
    return identifier;
}

std::string format_cpp_literal(std::string_view text) {
    std::string literal = "\"";
    for (const unsigned char c : text) {
        const auto octal = [&](int shift) { return static_cast<char>('0' + (c >> shift & 7)); };
        if (c == '"' || c == '\\' || (c == '?' && literal.ends_with('?')))
            literal += {'\\', static_cast<char>(c)};
        else if (c < ' ' || c > '~')
            literal += {'\\', octal(6), octal(3), octal(0)};
        else
            literal += static_cast<char>(c);
    }
    literal += '"';
    return !text.contains('\0') ? literal : '{' + literal + ", " + std::to_string(text.size()) + '}';
}

} // namespace tz::pipeline
