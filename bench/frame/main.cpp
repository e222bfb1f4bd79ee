#include "frame.hpp"

#include <atomic>
#include <cstdlib>

namespace {

std::atomic<std::size_t> allocations = 0;

} // namespace

[[gnu::noinline]] void* operator new(std::size_t size) {
    allocations.fetch_add(1, std::memory_order_relaxed);
    return std::malloc(size);
}

[[gnu::noinline]] void operator delete(void* memory) noexcept {
    std::free(memory);
}

[[gnu::noinline]] void operator delete(void* memory, std::size_t) noexcept {
    std::free(memory);
}

std::size_t tz::bench::allocation_count() {
    return allocations;
}

int main(int argc, char** argv) {
    using namespace tz::bench;
    const Arguments arguments(argc, argv);
    if (is_selected(arguments, "raster"))
        measure_raster(arguments);
    if (is_selected(arguments, "lists"))
        measure_lists();
    if (is_selected(arguments, "gl"))
        measure_gl_traffic();
    measure_sdl_submit(arguments);
}
