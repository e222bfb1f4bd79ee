#pragma once

#include "support/temporary_directory.hpp"

#ifdef _WIN32
#include "terrazzo/child_process.hpp"
#endif

#include <terrazzo/base/paths.hpp>

#include <gmock/gmock.h>

#include <cstdlib>

namespace tz::test {

/// For tests of the program that TERRAZZO_PROGRAM names.
class CommandTest : public ::testing::Test {
protected:
    /// Runs the program in the temporary directory, with its output in the files `out` and `errors`. Returns
    /// its exit status.
    int terrazzo(const std::vector<std::string>& arguments) {
#ifdef _WIN32
        const auto child =
            cli::launch_process({TERRAZZO_PROGRAM, arguments, to_path_string(directory.path())});
        if (!child)
            throw std::runtime_error("cannot start " TERRAZZO_PROGRAM);
        const int status = *child->wait(std::chrono::milliseconds(-1));
        directory.write("out", child->read(ChildProcess::Stream::Output));
        directory.write("errors", child->read(ChildProcess::Stream::Error));
        return status;
#else
        std::string line =
            "cd '" + directory.path().string() + "' && " + environment + " '" TERRAZZO_PROGRAM "'";
        for (const std::string& argument : arguments)
            line += " '" + argument + "'";
        return WEXITSTATUS(std::system((line + " >out 2>errors").c_str()));
#endif
    }

    TemporaryDirectory directory;
    std::string environment; ///< Shell assignments that precede the command, except on Windows.
};

} // namespace tz::test
