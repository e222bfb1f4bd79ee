#pragma once

#ifdef _MSC_VER
#include <intrin.h>
#endif

namespace tz::inline base {

inline void prefetch([[maybe_unused]] const void* address) {
#ifdef __GNUC__
    __builtin_prefetch(address);
#elif defined(_M_X64)
    _mm_prefetch(static_cast<const char*>(address), _MM_HINT_T0);
#endif
}

} // namespace tz::inline base
