#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tz::bench {

/// The arguments of every benchmark: `[DIRECTORY] [--full] [--verbose] [--only=NAME]`.
struct Arguments {
    std::filesystem::path maps; ///< The conformance kit's maps, unless a directory is given.
    bool full = false;          ///< Use every suitable map, however long that takes.
    bool verbose = false;       ///< Also print each measurement, on standard error.
    std::string only;           ///< If not empty, the name of the only benchmark map to use.

    Arguments(int argc, char** argv);
};

/// Every file under `directory` with a map's extension, sorted. Not every one need be a map.
std::vector<std::filesystem::path> find_maps(const std::filesystem::path& directory);

/// At most `count` items, evenly spread.
template <class T>
std::vector<T> sample_evenly(const std::vector<T>& items, std::size_t count) {
    if (items.size() <= count)
        return items;
    std::vector<T> sample;
    sample.reserve(count);
    for (std::size_t i = 0; i < count; ++i)
        sample.push_back(items[(2 * i + 1) * items.size() / (2 * count)]);
    return sample;
}

/// The median wall time of `work` in seconds, over as many runs as fit in `budget` seconds, at least three.
double measure_seconds(const std::function<void()>& work, double budget = 0.2);

struct ProcessMeasurement {
    bool succeeded = false;
    double seconds = 0;
    double peak_bytes = 0;
    double cpu_seconds = 0; ///< User and system time of all threads.
};

/// Runs a program found on PATH to its end, with its output discarded and Qt set to need no display.
ProcessMeasurement run_process(const std::vector<std::string>& command);

double geometric_mean(std::span<const double> values);

/// Prints one `name<TAB>value` line.
void report(std::string_view name, double value);

} // namespace tz::bench
