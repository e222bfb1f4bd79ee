#include "image/text/system_fonts.hpp"

#include "base/text.hpp"

#include <ranges>

namespace tz::image {

bool are_equal_families(std::string_view a, std::string_view b) {
    const auto is_significant = [](char c) { return c != ' ' && c != '-' && c != '_'; };
    return std::ranges::equal(a | std::views::filter(is_significant), b | std::views::filter(is_significant),
                              {}, to_lower, to_lower);
}

std::span<const SystemFonts::Match> SystemFonts::find_matches(const FontRequest& request) {
    const auto [cached, is_new] = matches_.try_emplace(request);
    if (is_new)
        cached->second = sort_fonts(request);
    return cached->second.fonts;
}

bool SystemFonts::has_glyph(const Match& font, char32_t code_point) const {
    return api_.FcCharSetHasChar(font.coverage, code_point) != 0;
}

SystemFonts::Matches SystemFonts::sort_fonts(const FontRequest& request) {
    // A private configuration leaves Fontconfig's global one to the game.
    if (FcConfig* loaded = configuration_ ? nullptr : api_.FcInitLoadConfigAndFonts())
        configuration_.reset(loaded, api_.FcConfigDestroy);
    if (!configuration_)
        return {};
    const std::unique_ptr<FcPattern, void (*)(FcPattern*)> pattern(api_.FcPatternCreate(),
                                                                   api_.FcPatternDestroy);
    api_.FcPatternAddString(pattern.get(), FC_FAMILY,
                            reinterpret_cast<const FcChar8*>(request.family.c_str()));
    api_.FcPatternAddInteger(pattern.get(), FC_WEIGHT, request.is_bold ? FC_WEIGHT_BOLD : FC_WEIGHT_REGULAR);
    api_.FcPatternAddInteger(pattern.get(), FC_SLANT, request.is_italic ? FC_SLANT_ITALIC : FC_SLANT_ROMAN);
    api_.FcConfigSubstitute(configuration_.get(), pattern.get(), FcMatchPattern);
    api_.FcDefaultSubstitute(pattern.get());
    FcResult result{};
    FcFontSet* sorted = api_.FcFontSort(configuration_.get(), pattern.get(), FcTrue, nullptr, &result);
    if (!sorted)
        return {};

    Matches matches{{sorted, api_.FcFontSetDestroy}};
    for (const FcPattern* font : std::span(sorted->fonts, static_cast<std::size_t>(sorted->nfont))) {
        FcChar8* text = nullptr;
        FcCharSet* coverage = nullptr;
        if (api_.FcPatternGetString(font, FC_FILE, 0, &text) != FcResultMatch ||
            api_.FcPatternGetCharSet(font, FC_CHARSET, 0, &coverage) != FcResultMatch)
            continue;
        Match match{.path = reinterpret_cast<const char*>(text), .coverage = coverage};
        api_.FcPatternGetInteger(font, FC_INDEX, 0, &match.face_index);
        for (int index = 0; api_.FcPatternGetString(font, FC_FAMILY, index, &text) == FcResultMatch; ++index)
            match.has_requested_family |=
                are_equal_families(reinterpret_cast<const char*>(text), request.family);
        matches.fonts.push_back(std::move(match));
    }
    return matches;
}

} // namespace tz::image
