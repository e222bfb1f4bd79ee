#pragma once

/// Selects among the versions of a kernel that Highway compiled. Include it before Highway's headers.
///
/// Highway's own dispatch needs its library, whose static initializers take milliseconds in every program
/// that links it. So Highway is used header-only, with `detect_instruction_set`.

#include "base/instruction_set.hpp"

#include <hwy/detect_compiler_arch.h>

#include <array>
#include <type_traits>

#if HWY_ARCH_X86
#define HWY_DISABLED_TARGETS HWY_SSSE3
#else
#define HWY_COMPILE_ONLY_STATIC
#endif
// Highway's assertions call its library.
#define HWY_IS_DEBUG_BUILD 0

#ifdef __wasm_simd128__
#include <hwy/detect_targets.h>
static_assert(HWY_STATIC_TARGET == HWY_WASM, "Highway must not fall back to scalar code");
#endif

namespace tz::inline base {

/// Returns the widest version that this processor supports. Versions that were not compiled are null.
template <class Kernel>
Kernel* select_kernel(Kernel* baseline, std::type_identity_t<Kernel*> sse4,
                      std::type_identity_t<Kernel*> avx2, std::type_identity_t<Kernel*> avx512) {
    const std::array versions{baseline, sse4, avx2, avx512};
    Kernel* best = versions.at(static_cast<std::size_t>(detect_instruction_set()));
    return best ? best : baseline;
}

} // namespace tz::inline base

/// A pointer to the best version of the function `kernel`. Store it in a static: selection is slow.
#define TERRAZZO_SELECT_KERNEL(kernel)                                                                       \
    tz::select_kernel(&HWY_STATIC_DISPATCH(kernel), HWY_CHOOSE_SSE4(kernel), HWY_CHOOSE_AVX2(kernel),        \
                      HWY_CHOOSE_AVX3(kernel))
