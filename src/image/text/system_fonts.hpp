#pragma once

#include "image/text/text_functions.hpp"

#include <map>
#include <memory>
#include <span>

namespace tz::image {

struct FontRequest {
    std::string family;
    bool is_bold = false;
    bool is_italic = false;

    friend auto operator<=>(const FontRequest&, const FontRequest&) = default;
};

/// Ignores case, spaces, hyphens and underscores, so "DejaVu Sans" equals "DejaVuSans".
bool are_equal_families(std::string_view a, std::string_view b);

/// The installed fonts, through Fontconfig, whose configuration is read on first use.
class SystemFonts {
public:
    struct Match {
        std::string path;
        int face_index = 0;
        bool has_requested_family = false;
        const FcCharSet* coverage = nullptr;
    };

    explicit SystemFonts(const TextFunctions& api) : api_(api) {}

    /// Returns the closest font, followed by fallback fonts in order of preference.
    std::span<const Match> find_matches(const FontRequest& request);
    bool has_glyph(const Match& font, char32_t code_point) const;

private:
    struct Matches {
        std::shared_ptr<FcFontSet> owner;
        std::vector<Match> fonts;
    };

    Matches sort_fonts(const FontRequest& request);

    const TextFunctions& api_;
    std::shared_ptr<FcConfig> configuration_;
    std::map<FontRequest, Matches> matches_;
};

} // namespace tz::image
