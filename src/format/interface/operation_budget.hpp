#pragma once

#include "base/memory_budget.hpp"
#include "base/text.hpp"

#include <terrazzo/base/limits.hpp>

namespace tz::format {

/// The memory budget of one single-threaded operation: a load, or an automapping run.
class OperationBudget {
public:
    explicit OperationBudget(const Limits& limits) : budget_(limits.memory_bytes) {}

    /// Charges `Limits::memory_bytes`. After one failure every later charge fails too, so that an exhausted
    /// budget ends the whole operation.
    [[nodiscard]] bool charge(std::uint64_t byte_count) {
        is_exhausted_ = is_exhausted_ || !budget_.try_charge(byte_count);
        return !is_exhausted_;
    }
    void release(std::uint64_t byte_count) { budget_.release(byte_count); }
    /// Returns true if `charge(byte_count)` would succeed.
    bool has_remaining(std::uint64_t byte_count) {
        const bool fits = !is_exhausted_ && budget_.try_charge(byte_count);
        budget_.release(fits ? byte_count : 0);
        return fits;
    }
    bool is_exhausted() const { return is_exhausted_; }
    std::string format_memory_error() const {
        return format_limit_error("the operation needs too much memory", "memory_bytes", budget_.limit());
    }

private:
    MemoryBudget budget_;
    bool is_exhausted_ = false;
};

/// A charge for temporary memory, which the destructor releases.
class TemporaryCharge {
public:
    explicit TemporaryCharge(OperationBudget& budget) : budget_(budget) {}
    TemporaryCharge(const TemporaryCharge&) = delete;
    TemporaryCharge& operator=(const TemporaryCharge&) = delete;
    ~TemporaryCharge() { budget_.release(byte_count_); }

    /// Raises the charge to at least `byte_count`. Returns false if the budget is exhausted.
    [[nodiscard]] bool reserve(std::uint64_t byte_count) {
        if (byte_count > byte_count_ && budget_.charge(byte_count - byte_count_))
            byte_count_ = byte_count;
        return !budget_.is_exhausted();
    }

private:
    OperationBudget& budget_;
    std::uint64_t byte_count_ = 0;
};

} // namespace tz::format
