#include "fixture.hpp"

#include <random>
#include <regex>

namespace tz::test {
namespace {

/// Loads a world with one pattern, beside one file.
Result<World> load_pattern_world(const std::string& expression, const std::string& file_name) {
    const auto files = std::make_shared<MemoryFileSystem>();
    files->add("w/" + file_name, "");
    const World world{.patterns = {{expression, {1, 1}, {}, {1, 1}}}};
    files->add("w/.world", get_value(world_text(world, "w/.world")));
    return Loader({.files = files}).load_world("w/.world");
}

/// Returns the two captured numbers, or empty if `expression` does not match.
std::optional<Point> match_pattern(const std::string& expression, const std::string& file_name) {
    const World world = get_value(load_pattern_world(expression, file_name));
    return world.maps.empty() ? std::nullopt : std::optional(world.maps.front().area.position());
}

TEST(WorldPattern, SupportsTheDocumentedSyntax) {
    struct PatternCase {
        const char* expression;
        const char* file_name;
        std::optional<Point> expected;
    };
    for (const auto& [expression, file_name, expected] : std::initializer_list<PatternCase>{
             {R"(^m_(-?\d+)_(-?\d+)\.tmx$)", "m_-12_34.tmx", Point{-12, 34}},
             {R"(^m_(\d+)_(\d+)\.tmx$)", "m_1_2.tmx~", {}},
             {R"(\Am(\d)(\d)\z)", "m12", Point{1, 2}},
             {R"((\d+?)(\d+))", "1234", Point{1, 234}},
             {R"((\d+)(\d+))", "1234", Point{123, 4}},
             {R"((\d{2})(\d{1,}))", "12345", Point{12, 345}},
             {R"((?i)MAP[^A](?<x>\d)(?P<y>\d))", "mapa12Map_34", Point{3, 4}},
             {R"(([[:digit:]]+)[\W_-]([0-9]+))", "5-6", Point{5, 6}},
             {R"((\d)\1(\d))", "1223", Point{2, 3}},
             {R"(\b(\d)(?!0)(\d)(?=x))", "a12x 30x 45y 67x", Point{6, 7}},
             {R"(\x41\u0042{(\d),(\d)})", "AB{8,9}", Point{8, 9}},
             {R"((?:a*)*(?:|b)+(\d)(\d)?)", "aab7", Point{7, 0}},
             {"é(\\d)(\\d)", "é12", Point{1, 2}},
         })
        EXPECT_EQ(match_pattern(expression, file_name), expected) << expression;
}

TEST(WorldPattern, AMalformedExpressionIsASyntaxError) {
    for (const char* expression :
         {"(", ")", "[a", "[b-a]", "[a-\\d]", "*", "a|+", "{2}", "a{2,1}", "\\", "\\x4", "\\xzz", "\\1",
          "\\p{L}", "(?<=a)", "(?<x", "(?z)", "[[:bogus:]]", "[[:d"}) {
        const Result<World> world = load_pattern_world(expression, "a");
        ASSERT_FALSE(world) << expression;
        EXPECT_EQ(world.error().code, ErrorCode::SyntaxError) << expression;
    }
}

TEST(WorldPattern, AnExpensiveExpressionExceedsALimit) {
    for (const std::string& expression : std::initializer_list<std::string>{
             "(a+)+(b)", "(?=(a*)*(b))", "((){999}){999}", "(?:){0,4000000000}", std::string(257, 'a')}) {
        const Result<World> world = load_pattern_world(expression, std::string(60, 'a'));
        ASSERT_FALSE(world) << expression;
        EXPECT_EQ(world.error().code, ErrorCode::LimitExceeded) << expression;
    }
}

/// Generates an expression over the digits 1 to 3. No repeated term matches the empty string, because
/// implementations differ there.
std::string generate_expression(std::mt19937& random, int depth) {
    constexpr std::array atoms{"1", "2", "3", ".", "[12]", "[^1]", "\\d", "[2-3]"};
    constexpr std::array repetitions{"", "", "+", "+?", "{2}", "{1,2}", "*", "?", "*?", "??", "{0,2}"};
    constexpr std::size_t non_empty_repetition_count = 6;
    std::string expression;
    for (std::size_t index = 0, count = 1 + random() % 2; index < count; ++index) {
        if (depth > 0 && random() % 3 == 0) {
            expression += "(?:" + generate_expression(random, depth - 1) + "|";
            expression += generate_expression(random, depth - 1) + ")";
        } else {
            expression += atoms.at(random() % atoms.size());
        }
        expression +=
            repetitions.at(random() % (index == 0 ? non_empty_repetition_count : repetitions.size()));
    }
    return expression;
}

TEST(WorldPattern, AgreesWithTheStandardLibrary) {
    std::mt19937 random(1);
    int refused_count = 0;
    for (int iteration = 0; iteration < 500; ++iteration) {
        std::string expression = "(" + generate_expression(random, 2) + ")";
        expression += "(" + generate_expression(random, 1) + (random() % 4 == 0 ? ")$" : ")");
        std::string name(2 + random() % 7, ' ');
        std::ranges::generate(name, [&] { return static_cast<char>('1' + random() % 3); });
        if (const Result<World> world = load_pattern_world(expression, name);
            !world && world.error().code == ErrorCode::LimitExceeded) {
            ++refused_count;
            continue;
        }
        std::optional<Point> expected;
        if (std::smatch match; std::regex_search(name, match, std::regex(expression)))
            expected = Point{std::stoi(match[1]), std::stoi(match[2])};
        EXPECT_EQ(match_pattern(expression, name), expected) << expression << " on " << name;
    }
    // Nested repetitions can backtrack beyond the step limit.
    EXPECT_LT(refused_count, 10);
}

} // namespace
} // namespace tz::test
