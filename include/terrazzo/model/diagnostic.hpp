#pragma once

#include <terrazzo/base/export.hpp>

#include <cstdint>
#include <string>
#include <string_view>

namespace tz {

enum class Severity { Warning, Error };

/// The cause of a diagnostic. Programs should test this rather than the message, whose wording may change.
enum class ErrorCode : std::uint8_t {
    Unspecified,       ///< For the game's own diagnostics. Terrazzo never reports it.
    ReadFailed,        ///< A file or directory is missing or cannot be read.
    WriteFailed,       ///< A file cannot be written, or must not be replaced.
    SyntaxError,       ///< XML, JSON or a pattern is malformed.
    CorruptData,       ///< An image, compressed data or a snapshot cannot be decoded.
    WrongFileKind,     ///< For example, a tileset where a map is expected.
    InvalidValue,      ///< A value in a file is missing, malformed or inconsistent.
    TypeMismatch,      ///< A property does not have the required type.
    NotFound,          ///< A name or id matches no layer, object, tileset, tile or class.
    CircularReference, ///< A file refers to itself, directly or indirectly.
    Unsupported,       ///< The format, this build or the device lacks a feature.
    LimitExceeded,     ///< One of `Limits`, or another documented limit.
    InvalidArgument,   ///< An argument or option is outside its valid range.
    Conflict,          ///< Two sets of edits cannot be merged.
    Cancelled,
    ScriptError, ///< A script threw an exception or reported an error.
    DeviceError, ///< A window system or graphics API failed.
};

/// Returns the enumerator's name in kebab case, such as "read-failed".
TERRAZZO_API std::string_view get_error_code_name(ErrorCode code);

/// An error or warning about an input, with its location.
struct TERRAZZO_API Diagnostic {
    std::string message;
    std::string file;     ///< Empty if the input is not a file.
    int line = 0;         ///< 1-based; 0 if unknown.
    std::string location; ///< Within the file, such as `layer "Ground"` or `object 12`; may be empty.
    Severity severity = Severity::Error;
    ErrorCode code = ErrorCode::Unspecified;

    /// Formats as `file:line: severity: location: message`, omitting unknown parts. Control characters are
    /// escaped, so the result is one line and safe to print.
    std::string text() const;
    friend bool operator==(const Diagnostic&, const Diagnostic&) = default;
};

/// The fields of the same names in `Diagnostic`.
struct SourceLocation {
    std::string file;
    int line = 0;
    std::string location;
};

TERRAZZO_API Diagnostic make_error(ErrorCode code, std::string message, SourceLocation source = {});
TERRAZZO_API Diagnostic make_warning(ErrorCode code, std::string message, SourceLocation source = {});

/// Makes text safe for a terminal: control characters become escapes such as `\x1b`.
TERRAZZO_API std::string escape_control_characters(std::string_view text);

} // namespace tz
