#pragma once

#include <terrazzo/base/export.hpp>

#include <cstddef>

namespace tz::inline base {

/// Asks the system to back a new buffer with large pages, which take far less time to fault in. It does
/// nothing for a buffer that is smaller than one, or on a system other than Linux.
TERRAZZO_API void advise_large_pages(void* buffer, std::size_t byte_count);

/// Reserves `count` elements of a vector or a string that is about to be filled.
template <class Container>
void reserve_with_large_pages(Container& container, std::size_t count) {
    container.reserve(count);
    advise_large_pages(container.data(), count * sizeof(typename Container::value_type));
}

} // namespace tz::inline base
