#include <terrazzo/format/atomic_file.hpp>

#include "format/io/temporary_file.hpp"

#include <terrazzo/base/paths.hpp>

#include <fstream>

namespace tz {
namespace {

bool has_same_content(const std::filesystem::path& a, const std::filesystem::path& b) {
    constexpr std::size_t block_size = 1 << 16;
    std::error_code error;
    std::uintmax_t remaining = std::filesystem::file_size(a, error);
    if (error || remaining != std::filesystem::file_size(b, error))
        return false;
    std::ifstream stream_a(a, std::ios::binary);
    std::ifstream stream_b(b, std::ios::binary);
    std::string block_a;
    std::string block_b;
    for (; remaining > 0; remaining -= block_a.size()) {
        block_a.resize(static_cast<std::size_t>(std::min<std::uintmax_t>(remaining, block_size)));
        block_b.resize(block_a.size());
        if (!stream_a.read(block_a.data(), std::ssize(block_a)) ||
            !stream_b.read(block_b.data(), std::ssize(block_b)) || block_a != block_b)
            return false;
    }
    return true;
}

} // namespace

struct AtomicFile::State {
    std::filesystem::path requested_path;
    std::filesystem::path target;
    format::TemporaryFile temporary;
    std::error_code error;
};

AtomicFile::AtomicFile(const std::filesystem::path& path) : state_(std::make_unique<State>()) {
    state_->requested_path = path;
    state_->target = format::follow_symlinks(path, state_->error);
    if (!state_->error)
        state_->error = state_->temporary.create(state_->target);
}

AtomicFile::~AtomicFile() = default;

bool AtomicFile::write(std::string_view bytes) {
    if (!state_->error)
        state_->error = state_->temporary.write(bytes);
    return !state_->error;
}

Result<> AtomicFile::commit() {
    auto& [requested_path, target, temporary, error] = *state_;
    if (!error && !has_same_content(target, temporary.path()))
        error = temporary.replace(target);
    if (error)
        return make_error(ErrorCode::WriteFailed, "cannot write the file: " + error.message(),
                          {to_path_string(requested_path)});
    return Success{};
}

} // namespace tz
