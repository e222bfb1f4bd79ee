#pragma once

#include "fuzz/fixtures.hpp"
#include "fuzz/targets.hpp"
#include "support/model_difference.hpp"

#include <terrazzo/format/save.hpp>

namespace tz::fuzz {

/// Requires that every diagnostic of `result` has a code and is safe to print. Returns true if it has a
/// value.
template <class T>
bool check_result(const Result<T>& result) {
    std::vector<Diagnostic> all = result.warnings();
    if (!result)
        all.push_back(result.error());
    for (const Diagnostic& diagnostic : all) {
        const std::string text = diagnostic.text();
        require(!diagnostic.message.empty() &&
                    std::ranges::none_of(text, [](unsigned char c) { return c < ' '; }),
                "a diagnostic is one line of text", text);
        require(diagnostic.code != ErrorCode::Unspecified, "a diagnostic has a code", text);
    }
    return static_cast<bool>(result);
}

/// Requires that a text which was written, if any was, loads and that `find_difference` finds nothing in the
/// result.
template <class Load, class Difference>
void require_round_trip(const Input& input, const Result<std::string>& text, Load load,
                        Difference find_difference) {
    if (!check_result(text))
        return;
    const auto reloaded = (input.rewritten(*text).loader.*load)(input.path);
    require(static_cast<bool>(reloaded), "a saved file loads",
            reloaded ? "" : reloaded.error().text() + '\n' + *text);
    const std::string differs = find_difference(*reloaded);
    // A float property may be NaN, which equals nothing. As in Tiled, old properties animate a tile in XML
    // alone.
    require(differs.empty() || text->contains("nan\"") || text->contains("animation-frame0"),
            "a saved file reloads equal", differs + '\n' + *text);
}

inline void require_round_trip(const Input& input, const Map& map, Syntax syntax) {
    require_round_trip(input, map_text(map, input.path, {.syntax = syntax, .limits = small_limits}),
                       &Loader::load_map,
                       [&](const Map& reloaded) { return test::find_difference(map, reloaded); });
}

/// A script that wraps a map is known by its extension.
inline Input map_input(std::string_view content) {
    return {content.starts_with('(') ? "input.js" : "input",
            content,
            {.project = content.size() % 2 == 0 ? seed_project() : nullptr,
             .limits = small_limits,
             .missing_files = content.size() % 4 < 2 ? MissingFiles::Fail : MissingFiles::UsePlaceholder}};
}

} // namespace tz::fuzz
