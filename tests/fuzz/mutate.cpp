#include "fuzz/mutate.hpp"

#include <algorithm>
#include <array>

namespace tz::fuzz {
namespace {

constexpr std::array extreme_numbers{
    "0",         "1",          "-1",          "2",          "3",           "31",         "33",
    "255",       "1000",       "65536",       "-40000",     "16777217",    "268435455",  "-268435456",
    "536870912", "1073741823", "-1073741823", "2147483647", "-2147483648", "4294967295", "0.5",
    "1e-7",      "1e-300",     "1e10",        "1e19",       "-1e39",       "1e160",      "1.7e308",
    "-1.7e308",  "nan",        "inf"};

struct TextSpan {
    std::size_t start = 0;
    std::size_t size = 0;
};

/// Returns the first run of characters in `set` at or after a random offset.
TextSpan choose_run(const std::string& text, std::string_view set, std::minstd_rand& random) {
    const std::size_t inside = std::min(text.find_first_of(set, random() % text.size()), text.size());
    const std::size_t start = text.find_last_not_of(set, inside) + 1;
    const std::size_t end = std::min(text.find_first_not_of(set, inside), text.size());
    return start < end ? TextSpan{start, end - start} : TextSpan{};
}

/// From one of the `openers` up to just before the next of the `closers`.
TextSpan choose_delimited(const std::string& text, std::string_view openers, std::string_view closers,
                          std::minstd_rand& random) {
    const std::size_t start = text.find_first_of(openers, random() % text.size());
    const std::size_t end = start == std::string::npos ? start : text.find_first_of(closers, start + 1);
    return end == std::string::npos ? TextSpan{} : TextSpan{start, end - start};
}

} // namespace

void mutate_structure(std::string& text, std::minstd_rand& random) {
    if (text.empty())
        return;
    const bool xml = text.front() == '<';
    const auto kind = random() % 6;
    if (kind < 3) {
        const TextSpan number = choose_run(text, "-0123456789", random);
        text.replace(number.start, number.size, extreme_numbers[random() % extreme_numbers.size()]);
        return;
    }
    const auto choose = [&] {
        if (kind == 3)
            return xml ? choose_delimited(text, "=", " />", random)
                       : choose_delimited(text, ":", ",}", random);
        if (kind == 4 || !xml)
            return xml ? choose_delimited(text, " ", " />", random)
                       : choose_delimited(text, ",", ",}]", random);
        return choose_delimited(text, "<", "<", random);
    };
    const TextSpan from = choose();
    const TextSpan to = choose();
    const std::string copy = text.substr(from.start, from.size);
    if (kind == 3)
        text.replace(to.start, to.size, copy);
    else if (random() % 3 == 0)
        text.erase(to.start, to.size);
    else
        text.insert(to.start, copy);
}

} // namespace tz::fuzz
