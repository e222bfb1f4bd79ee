#pragma once

#include <terrazzo/base/export.hpp>
#include <terrazzo/model/result.hpp>

#include <filesystem>
#include <memory>
#include <string_view>

namespace tz {

/// Replaces a file on disk so that its path has either all of the old content or all of the new, even if the
/// disk fills, the process is killed or the power fails. The bytes go to a hidden temporary file in the same
/// directory, which `commit` renames and the destructor otherwise removes.
class TERRAZZO_API AtomicFile {
public:
    /// If `path` is a symbolic link, its target is replaced. A read-only file is an error.
    explicit AtomicFile(const std::filesystem::path& path);
    AtomicFile(const AtomicFile&) = delete;
    AtomicFile& operator=(const AtomicFile&) = delete;
    ~AtomicFile();

    /// Returns false if this or any earlier operation failed; `commit` then returns the error.
    bool write(std::string_view bytes);
    /// Flushes the new content to the device and replaces the old file, keeping its owner and mode. If the
    /// content is unchanged, the old file and its modification time are kept.
    Result<> commit();

private:
    struct State;

    std::unique_ptr<State> state_;
};

} // namespace tz
