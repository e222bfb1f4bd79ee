#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>

namespace tz::inline base {

/// The bytes that one operation may still allocate, across all of its files and threads: the state behind
/// `Limits::memory_bytes`. Charge it before allocating.
class MemoryBudget {
public:
    /// A charge that succeeds fits in `std::size_t`.
    explicit MemoryBudget(std::uint64_t limit)
        : limit_(std::min<std::uint64_t>(limit, SIZE_MAX)), remaining_(limit_) {}

    std::uint64_t limit() const { return limit_; }
    /// Returns false, and charges nothing, if `byte_count` exceeds the remaining bytes.
    [[nodiscard]] bool try_charge(std::uint64_t byte_count) {
        std::uint64_t remaining = remaining_.load(std::memory_order_relaxed);
        while (remaining >= byte_count)
            if (remaining_.compare_exchange_weak(remaining, remaining - byte_count,
                                                 std::memory_order_relaxed))
                return true;
        return false;
    }
    /// Refunds an earlier charge.
    void release(std::uint64_t byte_count) { remaining_.fetch_add(byte_count, std::memory_order_relaxed); }

private:
    std::uint64_t limit_;
    std::atomic<std::uint64_t> remaining_;
};

} // namespace tz::inline base
