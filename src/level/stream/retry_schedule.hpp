#pragma once

#include "level/stream/world_index.hpp"

#include <chrono>
#include <map>

namespace tz::level {

/// The maps that failed to load, and when to try each again, with exponential backoff.
class RetrySchedule {
public:
    using Clock = std::chrono::steady_clock;

    /// Returns false if the map's previous attempt failed with the same message.
    bool record_failure(MapIndex map, const std::string& message) {
        constexpr std::chrono::milliseconds first_delay{100};
        constexpr std::chrono::milliseconds max_delay{5000};
        Failure& failure = failures_[map];
        failure.delay = std::clamp(2 * failure.delay, first_delay, max_delay);
        failure.retry_time = Clock::now() + failure.delay;
        return std::exchange(failure.message, message) != message;
    }
    void record_success(MapIndex map) { failures_.erase(map); }
    bool has_failed(MapIndex map) const { return failures_.contains(map); }
    bool is_waiting(MapIndex map) const {
        const auto failure = failures_.find(map);
        return failure != failures_.end() && Clock::now() < failure->second.retry_time;
    }
    /// Ends the wait of each map for which `predicate(MapIndex)` holds.
    template <class Predicate>
    void expire_if(Predicate predicate) {
        for (auto& [map, failure] : failures_)
            if (predicate(map))
                failure.retry_time = {};
    }
    /// Calls `visit(MapIndex)` for each map that has failed.
    template <class Visit>
    void for_each(Visit visit) const {
        for (const auto& [map, failure] : failures_)
            visit(map);
    }

private:
    struct Failure {
        std::string message;
        std::chrono::milliseconds delay{};
        Clock::time_point retry_time;
    };

    std::map<MapIndex, Failure> failures_;
};

} // namespace tz::level
