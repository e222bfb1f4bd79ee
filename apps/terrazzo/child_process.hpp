#pragma once

#include <terrazzo/script/process.hpp>

#include <filesystem>

namespace tz::cli {

/// The `ProcessLauncher` of this system. No shell is involved.
std::unique_ptr<ChildProcess> launch_process(const ProcessRequest& request);

/// Returns the path of the running executable, or empty if it is unknown.
std::filesystem::path get_program_path();

} // namespace tz::cli
