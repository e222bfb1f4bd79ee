#pragma once

/// The files around a fuzzer's input: tests/fuzz/seeds and examples/assets, stored in memory.

#include <terrazzo/format/load.hpp>

#include <map>

namespace tz::fuzz {

/// Low enough that any accepted input loads quickly, even under the sanitizers.
inline constexpr Limits small_limits{
    .file_bytes = 1 << 20, .cells = 1 << 14, .objects = 1 << 9, .image_pixels = 1 << 18, .nesting = 20};

/// By path.
const std::map<std::string, std::string>& fixtures();
/// The path of a file in tests/fuzz/seeds.
std::string seed_path(std::string_view name);
std::shared_ptr<const Project> seed_project();

/// The fixtures, and among the seeds one more file.
class Input {
public:
    Input(std::string_view name, std::string_view content, LoadOptions options = {.limits = small_limits});
    /// Returns the same path and options with other content. Saving can enlarge a file, so the limits are
    /// higher.
    Input rewritten(std::string_view content) const;

    const std::string path;
    const Loader loader;
};

/// Reads the fixtures alone.
Loader fixture_loader();

} // namespace tz::fuzz
