#pragma once

#include "base/text.hpp"

#include <terrazzo/format/load.hpp>

namespace tz::format {

/// Reads a complete file, or fails if it exceeds `Limits::file_bytes`.
inline Result<std::string> read_file_within_limits(const LoadOptions& options, const std::string& path) {
    // Nodes store their offsets in 32 bits.
    const std::size_t max_size = std::min<std::size_t>(options.limits.file_bytes, INT32_MAX);
    Result<std::string> content = options.files->read(path, max_size + 1);
    if (!content)
        return make_error(ErrorCode::ReadFailed, content.error().message, {path});
    if (content->size() > max_size)
        return make_error(ErrorCode::LimitExceeded,
                          format_limit_error("the file is too large", "file_bytes", max_size), {path});
    return content;
}

} // namespace tz::format
