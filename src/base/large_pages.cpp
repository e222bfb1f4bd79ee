#include "base/large_pages.hpp"

#include <memory>

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace tz::inline base {

void advise_large_pages([[maybe_unused]] void* buffer, [[maybe_unused]] std::size_t byte_count) {
#ifdef __linux__
    constexpr std::size_t page_size = std::size_t{2} << 20;
    if (std::align(page_size, page_size, buffer, byte_count))
        madvise(buffer, byte_count / page_size * page_size, MADV_HUGEPAGE);
#endif
}

} // namespace tz::inline base
