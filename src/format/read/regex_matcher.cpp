#include "base/text.hpp"
#include "format/read/regex.hpp"

#include <utility>

namespace tz::format {
namespace {

class RegexMatcher {
public:
    RegexMatcher(const Regex& regex, std::string_view text, long max_step_count)
        : regex_(regex), text_(text), remaining_step_count_(max_step_count), slots_(regex.slot_count, unset) {
    }

    std::expected<std::vector<std::string_view>, RegexError> search() {
        for (std::size_t start = 0; start <= text_.size(); ++start) {
            const std::optional<std::size_t> end = run_program({regex_.instructions.data(), start});
            if (remaining_step_count_ < 0)
                return std::unexpected(RegexError::TooManySteps);
            if (!end)
                continue;
            std::vector groups{text_.substr(start, *end - start)};
            groups.reserve(regex_.group_slots.size() + 1);
            for (const std::size_t slot : regex_.group_slots)
                groups.push_back(get_capture(slot).value_or(""));
            return groups;
        }
        return {};
    }

private:
    using Opcode = RegexInstruction::Opcode;
    static constexpr std::size_t unset = std::string_view::npos;

    struct State {
        const RegexInstruction* instruction = nullptr;
        std::size_t position = 0;
    };
    struct BacktrackPoint {
        State state;
        std::size_t undo_log_size = 0;
    };
    struct SlotWrite {
        std::size_t slot = 0;
        std::size_t previous_value = 0;
    };

    /// Returns the position at which `Accept` is reached. On failure the slots are unchanged.
    std::optional<std::size_t> run_program(State state) {
        const std::size_t initial_undo_log_size = undo_log_.size();
        std::vector<BacktrackPoint> stack;
        while (--remaining_step_count_ >= 0) {
            if (state.instruction->opcode == Opcode::Accept)
                return state.position;
            if (execute_instruction(state, stack))
                continue;
            if (stack.empty())
                break;
            state = stack.back().state;
            undo_slot_writes(stack.back().undo_log_size);
            stack.pop_back();
        }
        undo_slot_writes(initial_undo_log_size);
        return std::nullopt;
    }

    void undo_slot_writes(std::size_t undo_log_size) {
        for (; undo_log_.size() > undo_log_size; undo_log_.pop_back())
            slots_[undo_log_.back().slot] = undo_log_.back().previous_value;
    }

    /// Advances `state`, or returns false if the instruction does not match.
    bool execute_instruction(State& state, std::vector<BacktrackPoint>& stack) {
        const RegexInstruction& instruction = *state.instruction;
        const State next{&instruction + 1, state.position};
        const State target{&instruction + instruction.offset, state.position};
        state = next;
        switch (instruction.opcode) {
        case Opcode::MatchByte:
            ++state.position;
            return next.position < text_.size() &&
                   instruction.bytes[static_cast<unsigned char>(text_[next.position])];
        case Opcode::MatchCapture: return consume_capture(instruction.slot, state.position);
        case Opcode::Jump: state = target; break;
        case Opcode::PreferNext: stack.push_back({target, undo_log_.size()}); break;
        case Opcode::PreferJump:
            stack.push_back({next, undo_log_.size()});
            state = target;
            break;
        case Opcode::SavePosition:
            undo_log_.push_back({instruction.slot, std::exchange(slots_[instruction.slot], state.position)});
            break;
        case Opcode::JumpIfUnmoved: state = slots_[instruction.slot] == state.position ? target : next; break;
        case Opcode::LookAhead:
        case Opcode::NegativeLookAhead:
            state = target;
            return run_program(next).has_value() == (instruction.opcode == Opcode::LookAhead);
        case Opcode::AssertStart: return state.position == 0;
        case Opcode::AssertEnd: return state.position == text_.size();
        case Opcode::AssertWordBoundary: return is_word_boundary(state.position);
        case Opcode::AssertNoWordBoundary: return !is_word_boundary(state.position);
        case Opcode::Accept: break;
        }
        return true;
    }

    std::optional<std::string_view> get_capture(std::size_t slot) const {
        if (slots_[slot + 1] == unset || slots_[slot] > slots_[slot + 1])
            return std::nullopt;
        return text_.substr(slots_[slot], slots_[slot + 1] - slots_[slot]);
    }

    bool consume_capture(std::size_t slot, std::size_t& position) const {
        const std::optional<std::string_view> capture = get_capture(slot);
        if (!capture)
            return false;
        const std::string_view candidate = text_.substr(position, capture->size());
        position += candidate.size();
        return regex_.ignores_case ? to_lower_case(candidate) == to_lower_case(*capture)
                                   : candidate == *capture;
    }

    bool is_word_boundary(std::size_t position) const {
        const auto is_word_byte = [&](std::size_t index) {
            return index < text_.size() &&
                   (is_letter(text_[index]) || is_digit(text_[index]) || text_[index] == '_');
        };
        return (position > 0 && is_word_byte(position - 1)) != is_word_byte(position);
    }

    const Regex& regex_;
    std::string_view text_;
    long remaining_step_count_;
    std::vector<std::size_t> slots_;
    std::vector<SlotWrite> undo_log_;
};

} // namespace

std::expected<std::vector<std::string_view>, RegexError>
search_regex(const Regex& regex, std::string_view text, long max_step_count) {
    return RegexMatcher(regex, text, max_step_count).search();
}

} // namespace tz::format
