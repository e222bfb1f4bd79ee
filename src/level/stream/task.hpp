#pragma once

#include "base/exceptions.hpp"

#include <atomic>
#include <cassert>
#include <functional>
#include <future>
#include <utility>

namespace tz::level {

/// The state that a task shares with its owner.
struct TaskControl {
    std::atomic<bool> is_cancelled = false;
    std::atomic<double> progress = 0;

    /// Raises `progress` to `fraction`, and returns false if the task should stop.
    bool report_progress(double fraction) {
        for (double current = progress;
             current < fraction && !progress.compare_exchange_weak(current, fraction);) {
        }
        return !is_cancelled;
    }
};

/// Whether to wait for a task that has not finished.
enum class Waiting { Poll, Block };

/// Work that runs once, as a job or else on the thread that takes its result. Destroying it cancels it.
template <class T>
class Task {
public:
    using Work = std::function<T(TaskControl&)>;

    explicit Task(Work work) : state_(std::make_shared<State>()), result_(state_->result.get_future()) {
        state_->work = std::move(work);
    }
    Task(Task&&) noexcept = default;
    Task& operator=(Task&& other) noexcept {
        std::swap(state_, other.state_);
        std::swap(result_, other.result_);
        return *this;
    }
    ~Task() {
        if (state_)
            cancel();
    }

    std::function<void()> make_job() const {
        return [state = state_] { state->run(); };
    }
    void cancel() { state_->is_cancelled = true; }
    bool is_cancelled() const { return state_->is_cancelled; }
    double progress() const { return state_->progress; }
    bool is_ready() const {
        return !result_.valid() || result_.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
    }
    /// Waits for the result. Rethrows an exception of the work.
    T take() {
        assert(result_.valid() && "the result has been taken already");
        state_->run();
        return result_.get();
    }

private:
    struct State : TaskControl {
        std::atomic<bool> is_claimed = false;
        Work work;
        std::promise<T> result;

        void run() {
            if (is_claimed.exchange(true))
                return;
            const std::exception_ptr exception = capture_exception([&] {
                T value = std::exchange(work, {})(*this);
                report_progress(1);
                result.set_value(std::move(value));
            });
            if (exception)
                result.set_exception(exception);
        }
    };

    std::shared_ptr<State> state_;
    std::future<T> result_;
};

} // namespace tz::level
