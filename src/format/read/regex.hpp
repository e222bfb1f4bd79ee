#pragma once

/// A backtracking regular expression engine for world patterns. std::regex reports a malformed expression
/// only by an exception, cannot abort a match, and differs between standard libraries.

#include <bitset>
#include <cstdint>
#include <expected>
#include <string_view>
#include <vector>

namespace tz::format {

enum class RegexError { Malformed, TooManyInstructions, TooManySteps };

struct RegexInstruction {
    enum class Opcode : std::uint8_t {
        MatchByte,         ///< Consumes one of `bytes`.
        MatchCapture,      ///< Consumes the text of the group whose start is in `slot`.
        Jump,              ///< Continues at `offset`.
        PreferNext,        ///< Continues with the next instruction, and on failure at `offset`.
        PreferJump,        ///< Continues at `offset`, and on failure with the next instruction.
        SavePosition,      ///< Stores the position in `slot`.
        JumpIfUnmoved,     ///< Continues at `offset` if the position equals that in `slot`.
        LookAhead,         ///< Continues at `offset` if the following instructions reach `Accept`.
        NegativeLookAhead, ///< Continues at `offset` if they do not.
        AssertStart,
        AssertEnd,
        AssertWordBoundary,
        AssertNoWordBoundary,
        Accept,
    };

    Opcode opcode = Opcode::Accept;
    int offset = 0; ///< Relative to this instruction.
    std::size_t slot = 0;
    std::bitset<256> bytes;
};

/// ECMAScript syntax over bytes, plus PCRE's named groups, `\A`, `\z`, POSIX classes and a leading `(?i)`.
struct Regex {
    static constexpr std::size_t max_instruction_count = 16384;

    std::vector<RegexInstruction> instructions;
    /// The first of each capture group's two slots, which hold its start and end.
    std::vector<std::size_t> group_slots;
    std::size_t slot_count = 0;
    bool ignores_case = false;
};

/// Recurses once for each nested group, so the caller bounds the length of `expression`.
std::expected<Regex, RegexError> compile_regex(std::string_view expression);

/// Returns the leftmost match in `text` followed by its capture groups, or an empty vector if there is none.
std::expected<std::vector<std::string_view>, RegexError>
search_regex(const Regex& regex, std::string_view text, long max_step_count);

} // namespace tz::format
