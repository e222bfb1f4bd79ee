#pragma once

#include "format/io/system_calls.hpp"

namespace tz::format {

/// The file behind `AtomicFile`. A temporary file is named `.terrazzo-N.tmp`, with the
/// lowest N that no running process has locked, so a file left by a killed process is removed by the next
/// save.
class TemporaryFile {
public:
    TemporaryFile() = default;
    TemporaryFile(const TemporaryFile&) = delete;
    TemporaryFile& operator=(const TemporaryFile&) = delete;
    /// Removes the file, unless `replace` has renamed it.
    ~TemporaryFile();

    const std::filesystem::path& path() const { return path_; }

    /// Creates the file in the directory of `target`, with the owner and mode of `target` if that exists.
    std::error_code create(const std::filesystem::path& target);
    std::error_code write(std::string_view bytes);
    /// Flushes the file to the device and renames it to `target`.
    std::error_code replace(const std::filesystem::path& target);

private:
    std::filesystem::path path_;
    FileHandle file_ = invalid_file_handle;
    std::size_t unflushed_byte_count_ = 0;
};

} // namespace tz::format
