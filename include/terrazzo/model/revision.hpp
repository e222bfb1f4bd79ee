#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <utility>

namespace tz {

/// A version of an editable value. A cache stores the revision that it was built from, and synchronizes when
/// that differs from the current one. A default-constructed revision belongs to no counter.
class Revision {
public:
    Revision() = default;

    /// True if both come from one counter, such as one layer wherever it has been moved, and its change log
    /// still covers every edit between them. If false, a cache must be rebuilt rather than updated.
    bool shares_log(const Revision& other) const {
        return counter_ == other.counter_ &&
               (std::min)(count_, other.count_) >= (std::max)(log_start_, other.log_start_);
    }
    /// The number of edits so far. It orders the revisions of one counter.
    std::uint64_t count() const { return count_; }
    friend bool operator==(const Revision& a, const Revision& b) {
        return a.counter_ == b.counter_ && a.count_ == b.count_;
    }

private:
    friend class RevisionCounter;
    /// Identifies the counter by address. Revisions keep it allocated, so no later counter reuses the
    /// address.
    std::shared_ptr<const char> counter_;
    std::uint64_t count_ = 0;
    std::uint64_t log_start_ = 0;
};

/// The edit counter inside an editable value. A move keeps its identity and a copy gets a new one, so caches
/// detect an assignment.
class RevisionCounter {
public:
    RevisionCounter() { current_.counter_ = std::make_shared<const char>(); }
    RevisionCounter(const RevisionCounter& other) : RevisionCounter() {
        current_.count_ = other.current_.count_;
    }
    RevisionCounter(RevisionCounter&&) noexcept = default;
    RevisionCounter& operator=(RevisionCounter other) noexcept {
        current_ = std::move(other.current_);
        return *this;
    }

    const Revision& current() const { return current_; }
    /// Records an edit and returns the new count.
    std::uint64_t increment() { return ++current_.count_; }
    /// Declares that the edits up to `count` are no longer logged: see `Revision::shares_log`.
    void truncate_log(std::uint64_t count) { current_.log_start_ = (std::max)(current_.log_start_, count); }

private:
    Revision current_;
};

} // namespace tz
