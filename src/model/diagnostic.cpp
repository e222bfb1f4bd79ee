#include <terrazzo/model/diagnostic.hpp>

#include <array>
#include <format>
#include <utility>

namespace tz {

std::string_view get_error_code_name(ErrorCode code) {
    constexpr std::array names{"unspecified",      "read-failed",        "write-failed",  "syntax-error",
                               "corrupt-data",     "wrong-file-kind",    "invalid-value", "type-mismatch",
                               "not-found",        "circular-reference", "unsupported",   "limit-exceeded",
                               "invalid-argument", "conflict",           "cancelled",     "script-error",
                               "device-error"};
    static_assert(names.size() == std::to_underlying(ErrorCode::DeviceError) + 1);
    return names[std::to_underlying(code)];
}

Diagnostic make_error(ErrorCode code, std::string message, SourceLocation source) {
    return {std::move(message),         std::move(source.file), source.line,
            std::move(source.location), Severity::Error,        code};
}

Diagnostic make_warning(ErrorCode code, std::string message, SourceLocation source) {
    Diagnostic warning = make_error(code, std::move(message), std::move(source));
    warning.severity = Severity::Warning;
    return warning;
}

std::string escape_control_characters(std::string_view text) {
    std::string escaped;
    for (std::size_t i = 0; i < text.size(); ++i) {
        // Terminals also interpret the C1 controls U+0080 to U+009F, which UTF-8 encodes as 0xC2 and the
        // code.
        const bool is_c1_control = text[i] == '\xC2' && i + 1 < text.size() && (text[i + 1] & 0xE0) == 0x80;
        const auto code = static_cast<unsigned char>(text[is_c1_control ? ++i : i]);
        if (is_c1_control || code < 0x20 || code == 0x7F)
            escaped += std::format("\\x{:02x}", code);
        else
            escaped += text[i];
    }
    return escaped;
}

std::string Diagnostic::text() const {
    std::string prefix = file;
    if (!file.empty())
        prefix += line > 0 ? std::format(":{}: ", line) : ": ";
    prefix += severity == Severity::Error ? "error: " : "warning: ";
    if (!location.empty())
        prefix += location + ": ";
    return escape_control_characters(prefix + message);
}

} // namespace tz
