#pragma once

#include <terrazzo/c/base.h>

#include <algorithm>
#include <cstdint>
#include <memory>
#include <utility>

namespace tz::c {

/// The kind of callback that may be running. Each forbids more calls than the one before.
enum class Phase {
    Idle,
    Spawning,  ///< Forbids updates, and adding or removing objects and layers.
    Drawing,   ///< Also forbids all other edits, and drawing.
    Searching, ///< Also forbids queries of a space.
};

/// Detects the misuse that the C++ API only asserts or documents. Levels that share a map share one.
struct Guard {
    std::uint64_t version = 0; ///< Incremented by every call that invalidates draw lists.
    Phase phase = Phase::Idle;

    tz_status check_phase(Phase max_phase) const { return phase <= max_phase ? TZ_OK : TZ_ERROR_BUSY; }
};

/// Assigns a value to a variable for the lifetime of this object.
template <class T>
class ScopedValue {
public:
    ScopedValue(T& variable, T value) : variable_(variable), previous_(std::exchange(variable, value)) {}
    ScopedValue(const ScopedValue&) = delete;
    ScopedValue& operator=(const ScopedValue&) = delete;
    ~ScopedValue() { variable_ = previous_; }

private:
    T& variable_;
    T previous_;
};

inline ScopedValue<Phase> enter_phase(Guard& guard, Phase phase) {
    return {guard.phase, std::max(guard.phase, phase)};
}
} // namespace tz::c
