#pragma once

#include <terrazzo/c/base.h>
#include <terrazzo/model/result.hpp>

#include <algorithm>
#include <array>
#include <concepts>
#include <exception>
#include <initializer_list>
#include <memory>
#include <new>
#include <string_view>
#include <type_traits>
#include <utility>

/// Returns the first failure among its arguments, which are pointers, handles, conditions or other checks.
/// All of them are evaluated.
#define TZ_CHECK(...) ::tz::c::find_first_failure(#__VA_ARGS__, __VA_ARGS__)

/// Returns from the enclosing function if `TZ_CHECK` fails.
#define TZ_REQUIRE(...)                                                                                      \
    if (const ::tz::c::Check check = TZ_CHECK(__VA_ARGS__); check.code != TZ_OK)                             \
    return check

namespace tz::c {

/// The result of validating arguments. It does not allocate.
struct Check {
    tz_status code = TZ_OK;
    int index = 0;                     ///< Of the failed expression, or `message_index`.
    const char* expressions = nullptr; ///< Separated by commas.

    /// The `index` of a check whose `expressions` is a complete message.
    static constexpr int message_index = -1;

    Check() = default;
    explicit Check(tz_status status) : code(status) {}
    Check(tz_status status, const char* message) : code(status), index(message_index), expressions(message) {}
    template <std::same_as<bool> Bool>
    Check(Bool is_valid) : code(is_valid ? TZ_OK : TZ_ERROR_INVALID_ARGUMENT) {}

    /// Rejects a null pointer, and a handle whose `check` fails.
    template <class T>
    Check(T* pointer) : Check(pointer != nullptr) {
        if constexpr (requires { pointer->check(); })
            if (pointer)
                code = pointer->check();
    }
};

template <class... Arguments>
Check find_first_failure(const char* expressions, const Arguments&... arguments) {
    Check failure;
    int index = -1;
    const auto record_check = [&](const Check& check) {
        failure = check;
        ++index;
        return check.code == TZ_OK;
    };
    if ((record_check(arguments) && ...)) [[likely]]
        return {};
    if (!failure.expressions) {
        failure.expressions = expressions;
        failure.index = index;
    }
    return failure;
}

inline tz_status to_c(ErrorCode code) {
    static_assert(std::to_underlying(ErrorCode::DeviceError) == TZ_ERROR_DEVICE);
    return code == ErrorCode::Unspecified ? tz_status{TZ_ERROR_UNSPECIFIED}
                                          : tz_status{std::to_underlying(code)};
}

inline const char* get_status_name(tz_status status) {
    switch (status) {
    case TZ_OK: return "ok";
    case TZ_ERROR_STALE: return "stale";
    case TZ_ERROR_BUSY: return "busy";
    case TZ_ERROR_OUT_OF_MEMORY: return "out-of-memory";
    default:
        const bool is_error_code = status > 0 && status <= TZ_ERROR_DEVICE;
        const ErrorCode code = is_error_code ? static_cast<ErrorCode>(status) : ErrorCode::Unspecified;
        // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): the names are string literals
        return get_error_code_name(code).data();
    }
}

/// Returns the expression that failed, which names the parameter.
inline std::string_view get_failed_expression(const Check& check) {
    const char* begin = check.expressions;
    const char* end = begin;
    for (int depth = 0, index = 0; *end; ++end) {
        depth += (*end == '(' || *end == '{') - (*end == ')' || *end == '}');
        if (*end != ',' || depth > 0)
            continue;
        if (index++ == check.index)
            break;
        begin = end + 2;
    }

    return {begin, end};
}

/// Returns the message for a failed check, in parts.
inline std::array<std::string_view, 3> describe_check(const Check& check) {
    if (check.index == Check::message_index)
        return {check.expressions};
    if (check.code == TZ_ERROR_STALE)
        return {"the handle is stale: its level is unloaded or destroyed, or its load was already taken"};
    if (check.code == TZ_ERROR_BUSY)
        return {"the call is not allowed in the callback that is running"};
    if (check.code != TZ_ERROR_INVALID_ARGUMENT || !check.expressions)
        return {get_status_name(check.code)};
    const std::string_view expression = get_failed_expression(check);
    const bool is_pointer_name = expression.find_first_of("( ") == std::string_view::npos;
    if (is_pointer_name)
        return {"`", expression, "` must not be null"};
    return {"an argument violates the precondition `", expression, "`"};
}

/// Concatenates `parts`, truncated at a UTF-8 character boundary.
template <std::size_t Capacity>
void copy_text(char (&output)[Capacity], std::initializer_list<std::string_view> parts) {
    char* end = output;
    for (const std::string_view part : parts) {
        std::size_t length = std::min(part.size(), Capacity - 1 - static_cast<std::size_t>(end - output));
        while (length > 0 && length < part.size() && (part[length] & 0xC0) == 0x80)
            --length;
        end += part.copy(end, length);
    }

    *end = '\0';
}

/// The outcome of a call.
class Status {
public:
    Status(tz_status code) : check_(code) {}
    Status(const Check& check) : check_(check) {}
    Status(const Diagnostic& error)
        : check_(to_c(error.code)), diagnostic_(std::make_unique<Diagnostic>(error)) {}
    template <class T>
    Status(const Result<T>& result) : Status(result ? Status(TZ_OK) : Status(result.error())) {}

    /// Returns the code, and describes a failure in `error` unless that is null.
    tz_status report(tz_error* error) const {
        if (check_.code != TZ_OK && error) [[unlikely]]
            describe(*error);
        return check_.code;
    }

private:
    void describe(tz_error& error) const {
        error = {.code = check_.code};
        if (diagnostic_) {
            error.line = diagnostic_->line;
            copy_text(error.message, {diagnostic_->message});
            copy_text(error.file, {diagnostic_->file});
            copy_text(error.location, {diagnostic_->location});
            copy_text(error.text, {diagnostic_->text()});
            return;
        }

        const auto [prefix, expression, suffix] = describe_check(check_);
        copy_text(error.message, {prefix, expression, suffix});
        copy_text(error.text, {"error: ", error.message});
    }

    Check check_;
    std::unique_ptr<Diagnostic> diagnostic_;
};

/// Calls `function`, which returns nothing or a `Status`, if `check` passed. An exception becomes a status.
template <class Function>
tz_status run(const Check& check, tz_error* error, Function&& function) noexcept {
    if (check.code != TZ_OK) [[unlikely]]
        return Status(check).report(error);
#if __cpp_exceptions
    try {
#endif
        if constexpr (std::is_void_v<decltype(function())>) {
            function();
            return TZ_OK;
        } else {
            return Status(function()).report(error);
        }

#if __cpp_exceptions
    } catch (const std::bad_alloc&) {
        return Status(TZ_ERROR_OUT_OF_MEMORY).report(error);
    } catch (const std::exception& exception) {
        Status(TZ_ERROR_UNSPECIFIED).report(error);
        if (error) {
            copy_text(error->message, {exception.what()});
            copy_text(error->text, {"error: ", exception.what()});
        }

        return TZ_ERROR_UNSPECIFIED;
    } catch (...) {
        return Status(TZ_ERROR_UNSPECIFIED).report(error);
    }

#endif
}

template <class Function>
tz_status run(const Check& check, Function&& function) noexcept {
    return run(check, nullptr, function);
}

/// As `run`, for a `function` that returns a new handle or a `Result` of one. Returns null after a failure.
template <class Handle, class Function>
Handle* create(const Check& check, tz_error* error, Function&& function) noexcept {
    Handle* handle = nullptr;
    run(check, error, [&]() -> Status {
        const Result<Handle*> result = function();
        if (result)
            handle = *result;
        return result;
    });
    return handle;
}

/// Deletes `handle`, which may be null, unless its `check` fails.
template <class Handle>
tz_status destroy_handle(Handle* handle) noexcept {
    return run(handle ? Check(handle) : Check(), [&] { delete handle; });
}

/// Returns `function()`, or `fallback` after a failure.
template <class T, class Function>
T get_or(T fallback, const Check& check, Function&& function) noexcept {
    run(check, [&] { fallback = function(); });
    return fallback;
}
} // namespace tz::c
