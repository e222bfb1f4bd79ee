#pragma once

#include <terrazzo/model/diagnostic.hpp>

#include <cassert>
#include <optional>
#include <utility>
#include <vector>

namespace tz {

/// The value type of `Result<>`, for operations that return nothing on success.
struct Success {};

/// A value or an error, and in either case the warnings that the operation produced.
template <class T = Success>
class [[nodiscard]] Result {
public:
    Result(T value, std::vector<Diagnostic> warnings = {})
        : value_(std::move(value)), warnings_(std::move(warnings)) {}
    Result(Diagnostic error, std::vector<Diagnostic> warnings = {})
        : error_(std::move(error)), warnings_(std::move(warnings)) {}

    explicit operator bool() const { return value_.has_value(); }

    /// Requires a value.
    T& operator*() & { return *operator->(); }
    const T& operator*() const& { return *operator->(); }
    T operator*() && { return std::move(*operator->()); }
    T* operator->() { return const_cast<T*>(std::as_const(*this).operator->()); }
    const T* operator->() const {
        assert(value_ && "this Result holds an error");
        return &*value_;
    }

    /// Requires an error.
    const Diagnostic& error() const {
        assert(error_ && "this Result holds a value");
        return *error_;
    }
    const std::vector<Diagnostic>& warnings() const { return warnings_; }

    /// Returns `function(value)`, itself a `Result`, or propagates the error. The warnings of both are kept.
    template <class Function>
    auto and_then(Function&& function) && {
        using Next = decltype(function(std::move(*value_)));
        Next next = value_ ? function(std::move(*value_)) : Next(std::move(*error_));
        next.warnings_.insert(next.warnings_.begin(), warnings_.begin(), warnings_.end());
        return next;
    }
    /// Returns a `Result` of `function(value)`, or propagates the error. The warnings are kept.
    template <class Function>
    auto transform(Function&& function) && {
        using Next = Result<decltype(function(std::move(*value_)))>;
        return value_ ? Next(function(std::move(*value_)), std::move(warnings_))
                      : Next(std::move(*error_), std::move(warnings_));
    }

private:
    template <class>
    friend class Result;

    std::optional<T> value_;
    std::optional<Diagnostic> error_;
    std::vector<Diagnostic> warnings_;
};

} // namespace tz
