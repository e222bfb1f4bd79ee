#include "fuzz/mutate.hpp"
#include "fuzz/targets.hpp"

#include <gtest/gtest.h>

namespace tz::fuzz {

void PrintTo(const Target& target, std::ostream* out) { // NOLINT(readability-identifier-naming): GoogleTest's
    *out << target.name;
}

namespace {

class Mutation : public ::testing::TestWithParam<Target> {
protected:
    void try_input(const std::string& input) {
        ASSERT_NO_THROW((GetParam().run(input) ? accepted : rejected) += 1) << input;
    }

    int accepted = 0;
    int rejected = 0;
};

TEST_P(Mutation, TruncatedAndMutatedFixturesKeepTheInvariants) {
    const std::vector<std::string> seeds = GetParam().seeds();
    const std::size_t rounds = 2 + 100 / seeds.size();
    std::minstd_rand random(1);
    for (const std::string& seed : seeds) {
        ASSERT_TRUE(GetParam().run(seed)) << seed;
        for (std::size_t round = 0; round < rounds; ++round) {
            try_input(seed.substr(0, random() % seed.size()));
            std::string mutated = seed;
            const std::size_t offset = random() % seed.size();
            mutated[offset] = static_cast<char>(mutated[offset] ^ 1 << random() % 8);
            try_input(mutated);
            mutate_structure(mutated = seed, random);
            try_input(mutated);
        }
    }
    EXPECT_GT(accepted, 10);
    EXPECT_GT(rejected, 10);
}

INSTANTIATE_TEST_SUITE_P(Each, Mutation, ::testing::ValuesIn(targets().begin(), targets().end()));

} // namespace
} // namespace tz::fuzz
