#include "base/text.hpp"
#include "format/read/regex.hpp"

#include <array>

namespace tz::format {
namespace {

using ByteSet = std::bitset<256>;

/// `ranges` is a sequence of inclusive pairs.
ByteSet make_byte_set(std::string_view ranges) {
    ByteSet bytes;
    for (; ranges.size() >= 2; ranges.remove_prefix(2))
        for (unsigned byte = static_cast<unsigned char>(ranges[0]);
             byte <= static_cast<unsigned char>(ranges[1]); ++byte)
            bytes.set(byte);
    return bytes;
}

std::optional<ByteSet> find_named_class(std::string_view name) {
    using namespace std::string_view_literals;
    static constexpr std::array<std::array<std::string_view, 2>, 16> classes{{
        {"d", "09"},
        {"s", "\t\r  "},
        {"w", "09AZaz__"},
        {"word", "09AZaz__"},
        {"alnum", "09AZaz"},
        {"alpha", "AZaz"},
        {"blank", "\t\t  "},
        {"cntrl", "\0\x1F\x7F\x7F"sv},
        {"digit", "09"},
        {"graph", "!~"},
        {"lower", "az"},
        {"print", " ~"},
        {"punct", "!/:@[`{~"},
        {"space", "\t\r  "},
        {"upper", "AZ"},
        {"xdigit", "09AFaf"},
    }};
    for (const auto& [class_name, ranges] : classes)
        if (class_name == name)
            return make_byte_set(ranges);
    return std::nullopt;
}

/// A recursive descent parser. After an error it consumes no more input, so every loop ends.
class RegexCompiler {
public:
    explicit RegexCompiler(std::string_view expression) : rest_(expression) {}

    std::expected<Regex, RegexError> compile() {
        regex_.ignores_case = consume_prefix("(?i)");
        regex_.instructions = parse_alternatives();
        regex_.instructions.push_back({Opcode::Accept});
        if (!rest_.empty())
            fail();
        if (error_)
            return std::unexpected(*error_);
        return std::move(regex_);
    }

private:
    using Opcode = RegexInstruction::Opcode;
    using Code = std::vector<RegexInstruction>;

    struct Repetition {
        std::size_t min_count = 0;
        std::optional<std::size_t> max_count;
    };

    static int get_length(const Code& code) { return static_cast<int>(code.size()); }

    void fail(RegexError error = RegexError::Malformed) {
        error_ = error_.value_or(error);
        rest_ = {};
    }

    void append_code(Code& code, const Code& suffix) {
        if (code.size() + suffix.size() > Regex::max_instruction_count)
            return fail(RegexError::TooManyInstructions);
        code.insert(code.end(), suffix.begin(), suffix.end());
    }

    bool consume_prefix(std::string_view prefix) {
        const bool is_present = rest_.starts_with(prefix);
        rest_.remove_prefix(is_present ? prefix.size() : 0);
        return is_present;
    }

    std::string_view consume_bytes(std::size_t count) {
        if (rest_.size() < count)
            fail();
        const std::string_view bytes = rest_.substr(0, count);
        rest_.remove_prefix(bytes.size());
        return bytes;
    }

    char consume_byte() {
        const std::string_view byte = consume_bytes(1);
        return byte.empty() ? '\0' : byte.front();
    }

    Code parse_alternatives() {
        Code sequence;
        while (!rest_.empty() && !rest_.starts_with('|') && !rest_.starts_with(')'))
            append_code(sequence, parse_term());
        if (!consume_prefix("|"))
            return sequence;
        const Code alternatives = parse_alternatives();
        sequence.push_back({Opcode::Jump, get_length(alternatives) + 1});
        sequence.insert(sequence.begin(), {Opcode::PreferNext, get_length(sequence) + 1});
        append_code(sequence, alternatives);
        return sequence;
    }

    Code parse_term() {
        if (consume_prefix("^") || consume_prefix("\\A"))
            return {{Opcode::AssertStart}};
        if (consume_prefix("$") || consume_prefix("\\z") || consume_prefix("\\Z"))
            return {{Opcode::AssertEnd}};
        if (consume_prefix("\\b"))
            return {{Opcode::AssertWordBoundary}};
        if (consume_prefix("\\B"))
            return {{Opcode::AssertNoWordBoundary}};
        if (parse_repetition())
            fail();
        Code code = parse_atom();
        while (const std::optional<Repetition> repetition = parse_repetition())
            code =
                repeat_code(code, *repetition, consume_prefix("?") ? Opcode::PreferJump : Opcode::PreferNext);
        return code;
    }

    /// As in PCRE, a brace that does not start a valid count is a literal.
    std::optional<Repetition> parse_repetition() {
        if (consume_prefix("*"))
            return Repetition{0, {}};
        if (consume_prefix("+"))
            return Repetition{1, {}};
        if (consume_prefix("?"))
            return Repetition{0, 1};
        if (!rest_.starts_with('{') || !rest_.contains('}'))
            return std::nullopt;
        std::string_view suffix = rest_.substr(1);
        std::string_view counts = consume_until('}', suffix);
        const bool is_range = counts.contains(',');
        const auto min_count = parse_number<std::uint32_t>(consume_until(',', counts));
        const auto max_count = is_range ? parse_number<std::uint32_t>(counts) : min_count;
        if (!min_count || (!max_count && !counts.empty()))
            return std::nullopt;
        rest_ = suffix;
        if (max_count && *max_count < *min_count)
            fail();
        if (max_count.value_or(*min_count) > Regex::max_instruction_count)
            fail(RegexError::TooManyInstructions);
        return Repetition{*min_count, max_count};
    }

    /// `branch` chooses between one more iteration, which is the next instruction, and the exit.
    Code repeat_code(const Code& body, const Repetition& repetition, Opcode branch) {
        Code code;
        for (std::size_t count = 0; count < repetition.min_count && !error_; ++count)
            append_code(code, body);
        if (repetition.max_count) {
            for (std::size_t count = *repetition.max_count; count > repetition.min_count && !error_;
                 --count) {
                code.push_back(
                    {branch, static_cast<int>(count - repetition.min_count) * (get_length(body) + 1)});
                append_code(code, body);
            }
            return code;
        }
        // An iteration that consumes nothing is the last.
        const std::size_t slot = regex_.slot_count++;
        append_code(code, {{branch, get_length(body) + 4}, {Opcode::SavePosition, 0, slot}});
        append_code(code, body);
        append_code(code, {{Opcode::JumpIfUnmoved, 2, slot}, {Opcode::Jump, -get_length(body) - 3}});
        return code;
    }

    Code parse_atom() {
        if (consume_prefix("("))
            return parse_group();
        if (rest_.size() >= 2 && rest_[0] == '\\' && is_digit(rest_[1]) && rest_[1] != '0')
            return parse_backreference();
        const ByteSet bytes = consume_prefix(".")    ? ~make_byte_set("\n\n\r\r")
                              : consume_prefix("[^") ? ~fold_case(parse_class())
                              : consume_prefix("[")  ? fold_case(parse_class())
                                                     : fold_case(parse_character());
        return {{.opcode = Opcode::MatchByte, .bytes = bytes}};
    }

    Code parse_backreference() {
        const auto group = parse_number<std::size_t>(consume_bytes(2).substr(1)).value_or(0);
        if (group <= regex_.group_slots.size())
            return {{Opcode::MatchCapture, 0, regex_.group_slots[group - 1]}};
        fail();
        return {};
    }

    Code parse_group() {
        if (consume_prefix("?:"))
            return parse_group_body();
        if (consume_prefix("?="))
            return parse_lookahead(Opcode::LookAhead);
        if (consume_prefix("?!"))
            return parse_lookahead(Opcode::NegativeLookAhead);
        if (consume_prefix("?<") || consume_prefix("?P<")) {
            const std::string_view name = consume_until('>', rest_);
            if (name.empty() || (!is_letter(name.front()) && name.front() != '_'))
                fail();
        }
        const std::size_t slot = regex_.group_slots.emplace_back(regex_.slot_count);
        regex_.slot_count += 2;
        Code code = parse_group_body();
        code.insert(code.begin(), {Opcode::SavePosition, 0, slot});
        code.push_back({Opcode::SavePosition, 0, slot + 1});
        return code;
    }

    Code parse_lookahead(Opcode opcode) {
        Code code = parse_group_body();
        code.push_back({Opcode::Accept});
        code.insert(code.begin(), {opcode, get_length(code) + 1});
        return code;
    }

    Code parse_group_body() {
        Code code = parse_alternatives();
        if (!consume_prefix(")"))
            fail();
        return code;
    }

    /// Parses up to and including the closing bracket.
    ByteSet parse_class() {
        ByteSet bytes;
        while (!error_ && !consume_prefix("]")) {
            const ByteSet first = parse_class_member();
            bytes |= first;
            if (first.count() != 1 || rest_.starts_with("-]") || !consume_prefix("-"))
                continue;
            const ByteSet last = parse_class_member();
            if (last.count() != 1 || find_first_byte(last) < find_first_byte(first))
                fail();
            for (std::size_t byte = find_first_byte(first); !error_ && byte <= find_first_byte(last); ++byte)
                bytes.set(byte);
        }
        return bytes;
    }

    static std::size_t find_first_byte(const ByteSet& bytes) {
        std::size_t byte = 0;
        while (byte < bytes.size() && !bytes[byte])
            ++byte;
        return byte;
    }

    ByteSet parse_class_member() {
        if (!consume_prefix("[:"))
            return parse_character();
        const std::optional<ByteSet> bytes = find_named_class(consume_until(':', rest_));
        if (!bytes || !consume_prefix("]"))
            fail();
        return bytes.value_or(ByteSet());
    }

    /// Parses a literal or an escape sequence.
    ByteSet parse_character() {
        const bool is_escaped = consume_prefix("\\");
        const char character = consume_byte();
        if (!is_escaped || (!is_letter(character) && !is_digit(character)))
            return ByteSet().set(static_cast<unsigned char>(character));
        if (const std::optional<ByteSet> bytes = find_named_class(std::string(1, to_lower(character))))
            return character == to_lower(character) ? *bytes : ~*bytes;
        const std::optional<std::uint8_t> byte = parse_escaped_byte(character);
        if (!byte)
            fail();
        return ByteSet().set(byte.value_or(0));
    }

    std::optional<std::uint8_t> parse_escaped_byte(char character) {
        switch (character) {
        case '0': return 0;
        case 'b': return '\b';
        case 'f': return '\f';
        case 'n': return '\n';
        case 'r': return '\r';
        case 't': return '\t';
        case 'v': return '\v';
        case 'c': return static_cast<std::uint8_t>(consume_byte() & 0x1F);
        case 'x': return parse_number<std::uint8_t>(consume_bytes(2), 16);
        case 'u': return parse_number<std::uint8_t>(consume_bytes(4), 16);
        default: return std::nullopt;
        }
    }

    ByteSet fold_case(ByteSet bytes) const {
        constexpr std::size_t distance = 'a' - 'A';
        if (regex_.ignores_case)
            bytes |=
                ((bytes & make_byte_set("AZ")) << distance) | ((bytes & make_byte_set("az")) >> distance);
        return bytes;
    }

    std::string_view rest_;
    Regex regex_;
    std::optional<RegexError> error_;
};

} // namespace

std::expected<Regex, RegexError> compile_regex(std::string_view expression) {
    return RegexCompiler(expression).compile();
}

} // namespace tz::format
