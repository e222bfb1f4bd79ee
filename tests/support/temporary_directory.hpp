#pragma once

#include <filesystem>
#include <fstream>
#include <random>
#include <sstream>
#include <string>

namespace tz::test {

/// An empty directory on disk, which the destructor removes.
class TemporaryDirectory {
public:
    TemporaryDirectory() { std::filesystem::create_directories(path_); }
    TemporaryDirectory(const TemporaryDirectory&) = delete;
    TemporaryDirectory& operator=(const TemporaryDirectory&) = delete;
    ~TemporaryDirectory() {
        std::error_code ignored;
        std::filesystem::remove_all(path_, ignored);
    }

    const std::filesystem::path& path() const { return path_; }
    std::filesystem::path operator/(const std::filesystem::path& name) const { return path_ / name; }

    /// Creates the file and its parent directories, and returns its path.
    std::filesystem::path write(const std::filesystem::path& name, std::string_view content) const {
        std::filesystem::create_directories((path_ / name).parent_path());
        std::ofstream(path_ / name, std::ios::binary) << content;
        return path_ / name;
    }

    std::string read(const std::filesystem::path& name) const {
        std::ostringstream content;
        content << std::ifstream(path_ / name, std::ios::binary).rdbuf();
        return content.str();
    }

private:
    std::filesystem::path path_ =
        std::filesystem::temp_directory_path() / ("terrazzo-" + std::to_string(std::random_device()()));
};

/// The path of a file under examples/assets.
inline std::filesystem::path get_sample_path(const std::filesystem::path& name) {
    return std::filesystem::path(TERRAZZO_SOURCE_DIR) / "examples/assets" / name;
}

} // namespace tz::test
