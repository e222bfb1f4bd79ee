#pragma once

#include <terrazzo/base/export.hpp>

namespace tz::inline base {

enum class InstructionSet { Baseline, Sse4, Avx2, Avx512 };

/// Returns the widest Highway target whose features the processor has. The environment variable
/// SIMDJSON_FORCE_IMPLEMENTATION can lower it.
TERRAZZO_API InstructionSet detect_instruction_set();

} // namespace tz::inline base
