#include "stack_size.hpp"

#if defined(__linux__) || defined(__APPLE__)
#include <pthread.h>
#elif defined(_WIN32)
#include <intrin.h>
#include <windows.h>
#endif

namespace tz::script {

std::uintptr_t get_stack_position() {
#ifdef __GNUC__
    return reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0));
#else
    return reinterpret_cast<std::uintptr_t>(_AddressOfReturnAddress());
#endif
}

std::size_t get_remaining_stack_size() {
#if defined(__linux__)
    if (pthread_attr_t attributes; pthread_getattr_np(pthread_self(), &attributes) == 0) {
        void* lowest_address = nullptr;
        std::size_t size = 0;
        pthread_attr_getstack(&attributes, &lowest_address, &size);
        pthread_attr_destroy(&attributes);
        // A fiber runs on a stack other than its thread's.
        if (const std::size_t remaining =
                get_stack_position() - reinterpret_cast<std::uintptr_t>(lowest_address);
            remaining <= size)
            return remaining;
    }
#elif defined(__APPLE__)
    const std::size_t size = pthread_get_stacksize_np(pthread_self());
    if (const std::size_t used =
            reinterpret_cast<std::uintptr_t>(pthread_get_stackaddr_np(pthread_self())) - get_stack_position();
        used <= size)
        return size - used;
#elif defined(_WIN32)
    // The limits are those of the current fiber.
    ULONG_PTR lowest_address = 0;
    ULONG_PTR highest_address = 0;
    GetCurrentThreadStackLimits(&lowest_address, &highest_address);
    if (get_stack_position() > lowest_address && get_stack_position() <= highest_address)
        return get_stack_position() - lowest_address;
#endif
    constexpr std::size_t assumed_size = 512 << 10;
    return assumed_size;
}

} // namespace tz::script
