#include <terrazzo/model/result.hpp>

#include <gmock/gmock.h>

namespace tz::test {
namespace {

TEST(Diagnostic, FormatsAsOneEscapedLine) {
    EXPECT_EQ(make_error(ErrorCode::InvalidValue, "too long", {"a.tmx", 3, "layer \"é\""}).text(),
              "a.tmx:3: error: layer \"é\": too long");
    EXPECT_EQ(make_warning(ErrorCode::InvalidValue, "a\nb\x1b[2J\u009b").text(),
              "warning: a\\x0ab\\x1b[2J\\x9b");
    EXPECT_EQ(get_error_code_name(ErrorCode::LimitExceeded), "limit-exceeded");
}

TEST(Result, ChainingKeepsAllWarningsAndTheFirstError) {
    const Diagnostic first = make_warning(ErrorCode::NotFound, "first");
    const Diagnostic second = make_warning(ErrorCode::NotFound, "second");
    const Diagnostic error = make_error(ErrorCode::ReadFailed, "error");
    const auto increment = [&](int value) { return Result<int>(value + 1, {second}); };

    const Result<double> success =
        Result<int>(1, {first}).and_then(increment).transform([](int n) { return n / 4.0; });
    EXPECT_EQ(*success, 0.5);
    EXPECT_THAT(success.warnings(), ::testing::ElementsAre(first, second));
    const Result<int> failure = Result<int>(error, {first}).and_then(increment);
    EXPECT_EQ(failure.error(), error);
    EXPECT_THAT(failure.warnings(), ::testing::ElementsAre(first));
}

} // namespace
} // namespace tz::test
