#pragma once

#include "image/text/system_fonts.hpp"

#include <terrazzo/model/object.hpp>

namespace tz::image {

/// The fonts that the game added and those of the system. For one thread at a time.
class Fonts {
public:
    const TextFunctions api;

    Result<> add(std::string bytes);
    /// Returns the first that exists of: an added font of the text's family, an installed one, the first
    /// added font, and the system's substitute. It may lack the requested weight or slant.
    FT_Face select_face(const Text& text);
    /// Returns the best face for `text` that has a glyph for `code_point`, or null.
    FT_Face find_fallback_face(const Text& text, char32_t code_point);
    /// Sets the em size of `face`, in pixels.
    void set_size(FT_Face face, double pixel_size) const;

private:
    struct Font {
        std::unique_ptr<const std::string> bytes; ///< Null if FreeType reads a file.
        std::shared_ptr<FT_FaceRec> face;
    };

    FT_Library get_library();
    /// Takes ownership of `face`. Returns null if it has no outlines.
    std::shared_ptr<FT_FaceRec> adopt_face(FT_Face face) const;
    FT_Face open_face(const SystemFonts::Match& font);
    FT_Face find_added_face(std::string_view family, const Text& text) const;

    std::shared_ptr<FT_LibraryRec_> library_;
    SystemFonts system_fonts_{api};
    std::vector<Font> added_;
    std::map<std::pair<std::string, int>, Font> opened_;
};

} // namespace tz::image
