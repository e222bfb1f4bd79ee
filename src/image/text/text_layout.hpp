#pragma once

#include "image/text/fonts.hpp"

namespace tz::image {

/// The largest em size, in pixels, at which a face is shaped or rasterized. Larger text is scaled.
inline constexpr double max_em_size = 1024;

/// In pixels of the box, so that lines break alike at every scale.
struct Glyph {
    FT_Face face = nullptr;
    FT_UInt index = 0;
    std::size_t cluster = 0; ///< The index of its first code point.
    bool is_space = false;
    double advance = 0;
    Vec2 offset;
};

/// A range of code points, without trailing spaces.
struct TextLine {
    std::size_t begin = 0;
    std::size_t end = 0;
    bool ends_paragraph = false;
};

/// Breaks a text into lines, and shapes them.
class TextLayout {
public:
    /// Glyphs that `face` lacks come from fallback fonts.
    TextLayout(Fonts& fonts, FT_Face face, const Text& text, double width);

    std::span<const TextLine> get_lines() const { return lines_; }
    /// Returns the glyphs from left to right.
    std::vector<Glyph> shape_line(const TextLine& line) const;

private:
    void select_faces(FT_Face primary_face);
    void wrap_paragraph(const TextLine& paragraph, double width);
    void add_line(TextLine line);

    Fonts& fonts_;
    const Text& text_;
    std::vector<std::uint32_t> code_points_;
    std::vector<FT_Face> faces_; ///< One for each code point.
    std::vector<TextLine> lines_;
};

} // namespace tz::image
