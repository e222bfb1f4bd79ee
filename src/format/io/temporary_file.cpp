#include "format/io/temporary_file.hpp"

#include <string>

namespace tz::format {

namespace fs = std::filesystem;

TemporaryFile::~TemporaryFile() {
    if (file_ != invalid_file_handle)
        close_and_remove(file_, path_);
}

std::error_code TemporaryFile::create(const fs::path& target) {
    constexpr int max_name_count = 10'000;
    std::error_code ignored_error;
    if (const fs::file_status status = fs::status(target, ignored_error); fs::exists(status)) {
        if (!fs::is_regular_file(status))
            return std::make_error_code(fs::is_directory(status) ? std::errc::is_a_directory
                                                                 : std::errc::not_supported);
        // The superuser passes `check_writable` whatever the mode.
        constexpr auto any_write = fs::perms::owner_write | fs::perms::group_write | fs::perms::others_write;
        if ((status.permissions() & any_write) == fs::perms::none)
            return std::make_error_code(std::errc::permission_denied);
        if (const std::error_code error = check_writable(target))
            return error;
    }
    for (int index = 0;; ++index) {
        path_ = target.parent_path() / (".terrazzo-" + std::to_string(index) + ".tmp");
        const auto created = create_locked_file(path_);
        if (created) {
            file_ = *created;
            copy_permissions(target, file_, path_);
            return {};
        }
        if (created.error() != std::errc::file_exists || index + 1 == max_name_count)
            return created.error();
    }
}

std::error_code TemporaryFile::write(std::string_view bytes) {
    // The device then works while the caller produces more, and little is left for `replace` to wait for.
    constexpr std::size_t flush_interval = 512 << 10;
    if (unflushed_byte_count_ >= flush_interval) {
        start_flush(file_);
        unflushed_byte_count_ = 0;
    }
    unflushed_byte_count_ += bytes.size();
    return write_all(file_, bytes);
}

std::error_code TemporaryFile::replace(const fs::path& target) {
    const std::error_code error = flush_and_rename(file_, path_, target);
    if (!error)
        file_ = invalid_file_handle;
    return error;
}

} // namespace tz::format
