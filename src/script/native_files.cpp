#include "marshal.hpp"

#include <terrazzo/format/atomic_file.hpp>
#include <terrazzo/format/save.hpp>

namespace tz::script {
namespace {

namespace fs = std::filesystem;

/// A TextFile or a BinaryFile, stored in memory.
class OpenFile {
public:
    enum Mode { Read = 1, Write = 2, Append = 4 };

    OpenFile(Host& host, std::string path, int mode) : path_(std::move(path)), mode_(mode) {
        const bool exists = fs::exists(native_path(path_));
        if (mode == Read || (mode != Write && exists))
            content = host.unwrap(check_opened(host.loader.files().read(path_, FileSystem::whole_file)));
        if (mode != Read && !AtomicFile(native_path(path_)).write({}))
            throw std::runtime_error("Unable to open file '" + path_ + "' for writing");
        position = mode & Append ? content.size() : 0;
        is_dirty_ = mode != Read && !exists;
    }
    OpenFile(const OpenFile&) = delete;
    OpenFile& operator=(const OpenFile&) = delete;
    ~OpenFile() { static_cast<void>(close()); }

    std::string_view read(std::size_t count) {
        const auto taken = std::string_view(content).substr(std::min(position, content.size()), count);
        position += taken.size();
        return taken;
    }
    void write(std::string_view bytes) {
        resize(std::max(content.size(), position));
        content.replace(position, bytes.size(), bytes);
        position += bytes.size();
    }
    void resize(std::size_t size) {
        if (mode_ == Read)
            throw std::runtime_error("The file '" + path_ + "' is not open for writing");
        content.resize(size);
        is_dirty_ = true;
    }

    /// A write-only file is saved only by `commit`.
    Result<> close() { return std::exchange(is_dirty_, false) && mode_ != Write ? save() : Success{}; }
    Result<> commit() { return mode_ == Write ? save() : close(); }
    const std::string& path() const { return path_; }

    std::string content;
    std::size_t position = 0;

private:
    Result<std::string> check_opened(Result<std::string> text) const {
        if (!text)
            throw std::runtime_error("Unable to open file '" + path_ + "': " + text.error().message);
        return text;
    }
    Result<> save() const { return save_text(content, native_path(path_)); }

    std::string path_;
    int mode_;
    bool is_dirty_ = false;
};

using File = std::shared_ptr<OpenFile>;

struct FileStatus {
    bool is_directory = false;
    bool link = false;
    std::uintmax_t size = 0;
    std::int64_t modified = 0; ///< In milliseconds since 1970.
    fs::perms permissions = fs::perms::none;
};

} // namespace

TZ_FIELDS(FileStatus, TZ_FIELD(is_directory), TZ_FIELD(link), TZ_FIELD(size), TZ_FIELD(modified),
          TZ_FIELD(permissions));

namespace {

File open_file(Host& host, const std::string& path, int mode) {
    return std::make_shared<OpenFile>(host, host.resolve(path), mode);
}
Result<> close_file(Host& host, const File& file, bool commit) {
    host.forget(file->path());
    return commit ? file->commit() : file->close();
}
Bytes read_bytes(const File& file, std::size_t count) {
    return {std::string(file->read(count))};
}
Bytes read_line(const File& file) {
    const std::size_t end = file->content.find('\n', file->position);
    return read_bytes(file, end == std::string::npos ? end : end + 1 - file->position);
}
void write_bytes(const File& file, const Bytes& bytes) {
    file->write(bytes.data);
}
void resize_file(const File& file, std::uint32_t size) {
    file->resize(size);
}
void seek_file(const File& file, std::uint32_t position) {
    file->position = position;
}
std::size_t get_file_position(const File& file) {
    return file->position;
}
std::size_t get_file_length(const File& file) {
    return file->content.size();
}

std::string to_absolute_path(Host& host, const std::string& path) {
    return host.resolve(path);
}
std::string get_canonical_path(Host& host, const std::string& path) {
    std::error_code missing;
    return to_path_string(fs::canonical(native_path(host.resolve(path)), missing));
}
std::string clean_path(const std::string& path) {
    const fs::path normal = native_path(path).lexically_normal();
    return to_path_string(normal.has_filename() ? normal : normal.parent_path());
}
std::string get_relative_path(Host& host, const std::string& directory, const std::string& path) {
    if (native_path(path).is_relative())
        return clean_path(path);
    return clean_path(to_path_string(
        native_path(host.resolve(path)).lexically_relative(native_path(host.resolve(directory)))));
}
bool is_absolute_path(const std::string& path) {
    return native_path(path).is_absolute();
}
char get_native_separator() {
    return static_cast<char>(fs::path::preferred_separator);
}

std::optional<FileStatus> get_file_status(Host& host, const std::string& text) {
    const fs::path path = native_path(host.resolve(text));
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (error)
        return std::nullopt;
    // MSVC has no `file_clock::to_sys`, and libc++ no `clock_cast`.
#ifdef _MSC_VER
    const auto modified =
        std::chrono::clock_cast<std::chrono::system_clock>(fs::last_write_time(path)).time_since_epoch();
#else
    const auto modified = std::chrono::file_clock::to_sys(fs::last_write_time(path)).time_since_epoch();
#endif
    return FileStatus{
        fs::is_directory(status), fs::is_symlink(path), fs::is_regular_file(status) ? fs::file_size(path) : 0,
        std::chrono::duration_cast<std::chrono::milliseconds>(modified).count(), status.permissions()};
}

std::vector<std::string> list_directory(Host& host, const std::string& directory) {
    std::vector<std::string> names;
    for (const auto& entry : fs::directory_iterator(native_path(host.resolve(directory))))
        names.push_back(to_path_string(entry.path().filename()));
    return names;
}

bool make_directories(const std::string& path) {
    std::error_code error;
    fs::create_directories(native_path(path), error);
    return !error;
}
void copy_files(Host& host, const std::string& from, const std::string& to) {
    const fs::path target = native_path(host.resolve(to));
    fs::create_directories(target.parent_path());
    fs::copy(native_path(host.resolve(from)), target,
             fs::copy_options::recursive | fs::copy_options::update_existing |
                 fs::copy_options::copy_symlinks);
    host.forget(to_path_string(target));
}
void remove_files(Host& host, const std::string& path) {
    fs::remove_all(native_path(path));
    host.forget(host.resolve(path));
}
void move_file(Host& host, const std::string& from, const std::string& to) {
    std::error_code other_device;
    fs::rename(native_path(from), native_path(to), other_device);
    if (other_device) {
        fs::copy_file(native_path(from), native_path(to), fs::copy_options::overwrite_existing);
        fs::remove(native_path(from));
    }
    host.forget(host.resolve(from));
    host.forget(host.resolve(to));
}

} // namespace

std::vector<NativeFunction> list_file_natives() {
    return {
        native<open_file>("openFile"),
        native<close_file>("closeFile"),
        native<read_bytes>("readBytes"),
        native<read_line>("readLine"),
        native<write_bytes>("writeBytes"),
        native<resize_file>("resizeFile"),
        native<seek_file>("seekFile"),
        native<get_file_position>("filePosition"),
        native<get_file_length>("fileLength"),
        native<to_absolute_path>("absolutePath"),
        native<get_canonical_path>("canonicalPath"),
        native<clean_path>("cleanPath"),
        native<get_relative_path>("relativePath"),
        native<is_absolute_path>("isAbsolutePath"),
        native<get_native_separator>("separator"),
        native<get_file_status>("fileFacts"),
        native<list_directory>("folderEntries"),
        native<make_directories>("makePath"),
        native<copy_files>("copyFiles"),
        native<remove_files>("removeFiles"),
        native<move_file>("moveFile"),
    };
}

} // namespace tz::script
