#pragma once

#include <chrono>
#include <cstdio>
#include <mutex>
#include <string>
#include <utility>
#include <vector>

#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace tz::cli {

/// The mean progress of several jobs, as a percentage on standard error. It is shown only on a terminal and
/// only after 500 ms. The cursor stays in the first column, so a diagnostic overwrites it. Thread-safe.
class ProgressLine {
public:
    /// An empty `label` shows nothing.
    ProgressLine(std::string_view label, std::size_t job_count) : label_(label), fractions_(job_count) {}
    ProgressLine(const ProgressLine&) = delete;
    ProgressLine& operator=(const ProgressLine&) = delete;
    ~ProgressLine() {
        if (last_percent_ >= 0)
            std::fprintf(stderr, "%*s\r", static_cast<int>(label_.size()) + 5, "");
    }

    void set_fraction(std::size_t job_index, double fraction) {
        const std::lock_guard lock(mutex_);
        fraction_sum_ += fraction - std::exchange(fractions_[job_index], fraction);
        const int percent = static_cast<int>(100 * fraction_sum_ / static_cast<double>(fractions_.size()));
        if (percent != last_percent_ && is_terminal_ && !label_.empty() &&
            std::chrono::steady_clock::now() - start_ > std::chrono::milliseconds(500))
            std::fprintf(stderr, "%s %3d%%\r", label_.c_str(), last_percent_ = percent);
    }

private:
    std::string label_;
    bool is_terminal_ = isatty(fileno(stderr)) != 0;
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
    std::mutex mutex_;
    std::vector<double> fractions_;
    double fraction_sum_ = 0;
    int last_percent_ = -1;
};

} // namespace tz::cli
