#include "base/instruction_set.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstdlib>
#include <string_view>

#if defined(_M_X64) && defined(_MSC_VER)
#include <intrin.h>
#elif defined(__x86_64__)
#include <cpuid.h>
#endif

namespace tz::inline base {
namespace {

#if defined(__x86_64__) || (defined(_M_X64) && !defined(_M_ARM64EC))

struct CpuidRegisters {
    std::uint32_t eax = 0;
    std::uint32_t ebx = 0;
    std::uint32_t ecx = 0;
    std::uint32_t edx = 0;
};

CpuidRegisters read_cpuid(std::uint32_t leaf) {
#ifdef _MSC_VER
    std::array<int, 4> values{};
    __cpuidex(values.data(), static_cast<int>(leaf), 0);
    return std::bit_cast<CpuidRegisters>(values);
#else
    CpuidRegisters registers;
    __cpuid_count(leaf, 0, registers.eax, registers.ebx, registers.ecx, registers.edx);
    return registers;
#endif
}

/// Returns XCR0, whose bits are the registers that the operating system saves.
std::uint32_t read_saved_registers() {
#ifdef _MSC_VER
    return static_cast<std::uint32_t>(_xgetbv(0));
#else
    std::uint32_t mask = 0;
    __asm__ volatile("xgetbv" : "=a"(mask) : "c"(0) : "edx");
    return mask;
#endif
}

bool has_bits(std::uint32_t value, std::initializer_list<int> bit_indices) {
    return std::ranges::all_of(bit_indices, [value](int index) { return (value >> index & 1) != 0; });
}

/// Highway's SSE4, AVX2 and AVX3 targets are the x86-64 levels 2, 3 and 4 plus AES and PCLMUL. Level 3
/// includes FMA, F16C and BMI2, which a virtual machine can mask independently of AVX2.
InstructionSet query_processor() {
    const std::uint32_t features = read_cpuid(1).ecx;
    // SSE3, PCLMUL, SSSE3, SSE4.1, SSE4.2, POPCNT and AES.
    if (!has_bits(features, {0, 1, 9, 19, 20, 23, 25}))
        return InstructionSet::Baseline;
    // FMA, MOVBE, OSXSAVE, AVX and F16C. A processor with those has leaf 7.
    if (!has_bits(features, {12, 22, 27, 28, 29}))
        return InstructionSet::Sse4;
    const std::uint32_t extended_features = read_cpuid(7).ebx;
    const std::uint32_t saved_registers = read_saved_registers();
    // BMI1, AVX2 and BMI2; LZCNT; the XMM and YMM registers.
    if (!has_bits(extended_features, {3, 5, 8}) || !has_bits(read_cpuid(0x80000001).ecx, {5}) ||
        !has_bits(saved_registers, {1, 2}))
        return InstructionSet::Sse4;
    // AVX-512 F, DQ, CD, BW and VL; the mask and ZMM registers.
    return has_bits(extended_features, {16, 17, 28, 30, 31}) && has_bits(saved_registers, {5, 6, 7})
               ? InstructionSet::Avx512
               : InstructionSet::Avx2;
}

#else

InstructionSet query_processor() {
    return InstructionSet::Baseline;
}

#endif

InstructionSet read_forced_maximum() {
    const char* variable = std::getenv("SIMDJSON_FORCE_IMPLEMENTATION");
    const std::string_view name = variable ? variable : "";
    if (name == "fallback")
        return InstructionSet::Baseline;
    if (name == "westmere")
        return InstructionSet::Sse4;
    return name == "haswell" ? InstructionSet::Avx2 : InstructionSet::Avx512;
}

} // namespace

InstructionSet detect_instruction_set() {
    // CPUID traps in a virtual machine.
    static const InstructionSet supported = query_processor();
    return std::min(supported, read_forced_maximum());
}

} // namespace tz::inline base
