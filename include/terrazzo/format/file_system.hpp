#pragma once

#include <terrazzo/base/export.hpp>
#include <terrazzo/base/paths.hpp>
#include <terrazzo/model/result.hpp>

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <limits>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace tz {

/// The interface for all file reads. Implement it for an archive or a platform's assets. It is called from
/// several threads at once. An error's message gives only the cause; the caller adds the context.
class TERRAZZO_API FileSystem {
public:
    static constexpr std::size_t whole_file = (std::numeric_limits<std::size_t>::max)();

    virtual ~FileSystem() = default;

    /// Returns the file's content, truncated to `max_bytes`.
    virtual Result<std::string> read(const std::string& path, std::size_t max_bytes) const = 0;
    /// Returns the names of the files directly in `directory`, in any order. Only worlds with patterns need
    /// it. The code `NotFound` means that the directory does not exist, so no image is searched in it.
    virtual Result<std::vector<std::string>> list(const std::string& directory) const = 0;
    /// Returns a number that changes with the file, or 0 if the file is missing. Only hot reload needs it.
    /// The default is a hash of the content.
    virtual std::uint64_t version(const std::string& path) const;
};

/// The native file system. Reads only regular files, never a device or a pipe.
TERRAZZO_API std::shared_ptr<const FileSystem> disk_file_system();

/// The native file system, for untrusted files. Paths are native paths, but one that resolves outside `root`,
/// whether through `..`, an absolute path or a symbolic link, is rejected.
TERRAZZO_API std::shared_ptr<const FileSystem> rooted_file_system(const std::filesystem::path& root);

/// Files stored in memory, keyed by normalized path.
class TERRAZZO_API MemoryFileSystem final : public FileSystem {
public:
    MemoryFileSystem();
    ~MemoryFileSystem() override;

    /// Adds or replaces a file. Safe to call while other threads read.
    void add(const std::string& path, std::string content);

    Result<std::string> read(const std::string& path, std::size_t max_bytes) const override;
    Result<std::vector<std::string>> list(const std::string& directory) const override;

private:
    struct State;

    std::unique_ptr<State> state_;
};

} // namespace tz
