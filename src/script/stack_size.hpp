#pragma once

#include <cstddef>
#include <cstdint>

namespace tz::script {

std::uintptr_t get_stack_position();
/// Returns the unused bytes of the calling thread's stack, or a conservative estimate.
std::size_t get_remaining_stack_size();

} // namespace tz::script
