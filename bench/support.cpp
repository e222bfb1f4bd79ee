#include "support.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <cstdlib>

#include <fcntl.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

namespace tz::bench {
namespace {

using Clock = std::chrono::steady_clock;

double seconds_since(Clock::time_point start) {
    return std::chrono::duration<double>(Clock::now() - start).count();
}

} // namespace

Arguments::Arguments(int argc, char** argv) : maps(TERRAZZO_SOURCE_DIR "/../shared/conformance/maps") {
    for (const std::string_view argument : std::span(argv, argc).subspan(1)) {
        if (argument == "--full")
            full = true;
        else if (argument == "--verbose")
            verbose = true;
        else if (argument.starts_with("--only="))
            only = argument.substr(argument.find('=') + 1);
        else
            maps = argument;
    }
    maps = std::filesystem::absolute(maps).lexically_normal();
}

std::vector<std::filesystem::path> find_maps(const std::filesystem::path& directory) {
    std::vector<std::filesystem::path> maps;
    std::error_code error;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(directory, error)) {
        const auto extension = entry.path().extension();
        if (extension == ".tmx" || extension == ".tmj" || extension == ".json")
            maps.push_back(entry.path());
    }
    if (maps.empty()) {
        std::fprintf(stderr, "There are no maps in %s. Name a directory of maps.\n", directory.c_str());
        std::exit(1);
    }
    std::ranges::sort(maps);
    return maps;
}

double measure_seconds(const std::function<void()>& work, double budget) {
    std::vector<double> times;
    for (const auto first = Clock::now(); times.size() < 3 || seconds_since(first) < budget;) {
        const auto start = Clock::now();
        work();
        times.push_back(seconds_since(start));
    }
    std::ranges::sort(times);
    return times[times.size() / 2];
}

ProcessMeasurement run_process(const std::vector<std::string>& command) {
    std::vector<char*> arguments(command.size() + 1);
    std::ranges::transform(command, arguments.begin(),
                           [](const std::string& word) { return const_cast<char*>(word.c_str()); });
    setenv("QT_QPA_PLATFORM", "offscreen", 1);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);

    const auto start = Clock::now();
    pid_t child = 0;
    int status = 1;
    rusage usage{};
    if (posix_spawnp(&child, arguments[0], &actions, nullptr, arguments.data(), environ) == 0)
        wait4(child, &status, 0, &usage);
    const auto to_seconds = [](timeval time) {
        return static_cast<double>(time.tv_sec) + 1e-6 * static_cast<double>(time.tv_usec);
    };
    const ProcessMeasurement cost{status == 0, seconds_since(start),
                                  1024.0 * static_cast<double>(usage.ru_maxrss),
                                  to_seconds(usage.ru_utime) + to_seconds(usage.ru_stime)};
    posix_spawn_file_actions_destroy(&actions);
    return cost;
}

double geometric_mean(std::span<const double> values) {
    double sum = 0;
    for (const double value : values)
        sum += std::log(value);
    return std::exp(sum / static_cast<double>(values.size()));
}

void report(std::string_view name, double value) {
    std::printf("%.*s\t%.4g\n", static_cast<int>(name.size()), name.data(), value);
    std::fflush(stdout);
}

} // namespace tz::bench
