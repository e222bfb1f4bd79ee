#pragma once

/// Compiles ordinary C++ for two instruction sets. Explicit vector code uses dispatch.hpp instead.

#include "base/instruction_set.hpp"

namespace tz::inline base {

#if defined(__x86_64__) && defined(__GNUC__) && !defined(__AVX2__)

/// FMA is omitted, so both versions round alike.
template <class Function>
[[gnu::target("avx2,bmi,bmi2,lzcnt,popcnt"), gnu::flatten]] auto call_with_avx2(const Function& function) {
    return function();
}

/// Returns `function()`, with all its calls inlined and compiled for AVX2 and BMI2 if the processor has them.
template <class Function>
auto call_multiversioned(const Function& function) {
    static const bool has_avx2 = detect_instruction_set() >= InstructionSet::Avx2;
    return has_avx2 ? call_with_avx2(function) : function();
}

#else

template <class Function>
[[gnu::flatten]] auto call_multiversioned(const Function& function) {
    return function();
}

#endif

} // namespace tz::inline base
