/// libFuzzer's entry points. `fuzzer --target=NAME CORPUS` adds the target's seeds to the directory and
/// fuzzes; given files instead, it runs them. Without a target it lists the targets.

#include "fuzz/mutate.hpp"
#include "fuzz/targets.hpp"

#include <terrazzo/format/save.hpp>

#include <iostream>

namespace {

const tz::fuzz::Target* selected_target = nullptr;

} // namespace

// NOLINTBEGIN(readability-identifier-naming): the names are libFuzzer's.
extern "C" {

std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t max_size);

int LLVMFuzzerInitialize(const int* argc, char*** argv) {
    const std::vector<std::string> arguments(*argv, *argv + *argc);
    for (const tz::fuzz::Target& target : tz::fuzz::targets())
        if (std::ranges::contains(arguments, "--target=" + std::string(target.name)))
            selected_target = &target;
    if (!selected_target) {
        for (const tz::fuzz::Target& target : tz::fuzz::targets())
            std::cout << target.name << '\n';
        std::exit(arguments.size() > 1 ? 2 : 0);
    }
    if (const std::filesystem::path corpus = arguments.back(); std::filesystem::is_directory(corpus))
        for (int number = 0; const std::string& seed : selected_target->seeds())
            tz::fuzz::require(
                static_cast<bool>(tz::save_text(seed, corpus / ("seed-" + std::to_string(++number)))),
                "the corpus can be written");
    return 0;
}

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    selected_target->run({reinterpret_cast<const char*>(data), size});
    return 0;
}

std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t max_size,
                                    unsigned seed) {
    std::minstd_rand random(seed);
    const bool structured = size > 0 && (data[0] == '<' || data[0] == '{' || data[0] == '[');
    if (random() % 4 >= (structured ? 3U : 1U))
        return LLVMFuzzerMutate(data, size, max_size);
    std::string text(data, data + size);
    tz::fuzz::mutate_structure(text, random);
    return text.copy(reinterpret_cast<char*>(data), max_size);
}
}
// NOLINTEND(readability-identifier-naming)
