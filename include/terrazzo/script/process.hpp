#pragma once

#include <chrono>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace tz {

struct ProcessRequest {
    std::string program; ///< Searched for on the PATH unless it contains a directory.
    std::vector<std::string> arguments;
    std::string working_directory;                  ///< Empty for the current one.
    std::map<std::string, std::string> environment; ///< Overrides entries of this process's environment.
};

/// A process started by a script. Standard C++ cannot start one, so the application implements this. The
/// destructor kills the process.
class ChildProcess {
public:
    enum class Stream { Output, Error };
    enum class Stop { Terminate, Kill };

    virtual ~ChildProcess() = default;

    virtual void write(std::string_view bytes) = 0;
    virtual void close_input() = 0;
    /// Returns the output since the previous call, without blocking.
    virtual std::string read(Stream stream) = 0;
    /// Returns the exit code, or empty if the process is still running after `timeout`. A negative `timeout`
    /// waits indefinitely.
    virtual std::optional<int> wait(std::chrono::milliseconds timeout) = 0;
    virtual void stop(Stop mode) = 0;
};

/// Returns null if the process cannot be started.
using ProcessLauncher = std::function<std::unique_ptr<ChildProcess>(const ProcessRequest&)>;

} // namespace tz
