#include <terrazzo/base/hash_index.hpp>

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <map>

namespace tz::test {
namespace {

TEST(HashIndex, AgreesWithAStandardMap) {
    EXPECT_TRUE(rc::check([](const std::vector<std::pair<std::uint8_t, bool>>& operations) {
        constexpr std::uint64_t key_count = 24;
        HashIndex index;
        std::map<std::uint64_t, std::uint32_t> expected;
        std::uint32_t next_value = 0;
        for (const auto& [number, is_insertion] : operations) {
            // Cubes collide under Fibonacci hashing, unlike consecutive keys.
            const auto to_key = [](std::uint64_t n) { return n * n * n; };
            const std::uint64_t key = to_key(number % key_count);
            if (is_insertion) {
                index.set(key, expected[key] = next_value++);
            } else {
                index.erase(key);
                expected.erase(key);
            }
            for (std::uint64_t n = 0; n < key_count; ++n)
                RC_ASSERT(index.find(to_key(n)) ==
                          (expected.contains(to_key(n)) ? expected[to_key(n)] : HashIndex::npos));
        }
    }));
}

} // namespace
} // namespace tz::test
