#pragma once

#include <exception>

namespace tz::inline base {

/// Calls `function` and returns the exception that it throws, or null. Only the game's callbacks and the
/// allocator throw.
template <class Function>
std::exception_ptr capture_exception(Function&& function) {
#if __cpp_exceptions
    try {
        function();
    } catch (...) {
        return std::current_exception();
    }
#else
    function();
#endif
    return {};
}

inline void rethrow_if_set(const std::exception_ptr& exception) {
    if (exception)
        std::rethrow_exception(exception);
}

} // namespace tz::inline base
