#pragma once

#include <terrazzo/level/level.hpp>

namespace tz::level {

/// Collects events for delivery once a frame.
class EventQueue {
public:
    void reserve(std::size_t additional_count) {
        if (additional_count > pending_.capacity())
            pending_.reserve(pending_.size() + additional_count);
    }
    void add(LevelEvent::Kind kind, const SpawnSource& source = {}, Entity entity = Entity::None) {
        pending_.push_back({kind, source, 0, entity});
    }
    /// Adds events of one map of a world.
    void forward(std::span<const LevelEvent> events, std::uint32_t map) {
        for (const LevelEvent& event : events)
            pending_.emplace_back(event).map = map;
    }
    void report(Diagnostic problem, const SpawnSource& source = {}, Entity entity = Entity::None) {
        add(LevelEvent::Kind::Problem, source, entity);
        pending_.back().problem = std::make_shared<const Diagnostic>(std::move(problem));
    }
    void report_all(std::span<const Diagnostic> problems) {
        for (const Diagnostic& problem : problems)
            report(problem);
    }
    template <class T>
    void report_all(const Result<T>& result) {
        report_all(result.warnings());
        if (!result)
            report(result.error());
    }

    /// Returns the events since the last call. They are valid until the next call.
    std::span<const LevelEvent> deliver() {
        delivered_.swap(pending_);
        pending_.clear();
        return delivered_;
    }

private:
    std::vector<LevelEvent> pending_;
    std::vector<LevelEvent> delivered_;
};

} // namespace tz::level
