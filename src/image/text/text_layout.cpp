#include "image/text/text_layout.hpp"

#include "base/text.hpp"

namespace tz::image {
namespace {

constexpr char32_t line_separator = 0x2028;

/// Converts line separators to line feeds, and other control characters to spaces.
std::vector<std::uint32_t> decode_text(std::string_view content) {
    std::vector<std::uint32_t> code_points;
    code_points.reserve(content.size());
    while (!content.empty()) {
        content.remove_prefix(content.starts_with("\r\n") ? 1 : 0);
        const char32_t code_point = consume_code_point(content);
        // These would end a paragraph of the bidirectional algorithm.
        const bool is_control = code_point < U' ' || code_point == 0x85 || code_point == 0x2029;
        code_points.push_back(code_point == U'\n' || code_point == line_separator ? U'\n'
                              : is_control ? U' '
                                           : std::min<char32_t>(code_point, 0x10FFFF));
    }
    return code_points;
}

} // namespace

TextLayout::TextLayout(Fonts& fonts, FT_Face face, const Text& text, double width)
    : fonts_(fonts), text_(text), code_points_(decode_text(text.content)) {
    select_faces(face);
    for (std::size_t begin = 0, end = 0; end <= code_points_.size(); ++end) {
        if (end < code_points_.size() && code_points_[end] != U'\n')
            continue;
        const TextLine paragraph{std::exchange(begin, end + 1), end, true};
        if (text.wrap)
            wrap_paragraph(paragraph, width);
        else
            add_line(paragraph);
    }
}

void TextLayout::select_faces(FT_Face primary_face) {
    const TextFunctions& api = fonts_.api;
    faces_.reserve(code_points_.size());
    for (const std::uint32_t code_point : code_points_) {
        // A combining mark or a joiner must be shaped in one run with its base.
        const FriBidiCharType type = api.fribidi_get_bidi_type(code_point);
        const bool is_attached = !faces_.empty() && (type == FRIBIDI_TYPE_NSM || type == FRIBIDI_TYPE_BN);
        FT_Face face = is_attached ? faces_.back() : primary_face;
        if (code_point > U' ' && type != FRIBIDI_TYPE_BN && api.FT_Get_Char_Index(face, code_point) == 0)
            if (FT_Face fallback_face = fonts_.find_fallback_face(text_, code_point))
                face = fallback_face;
        faces_.push_back(face);
    }
}

void TextLayout::wrap_paragraph(const TextLine& paragraph, double width) {
    const std::size_t length = paragraph.end - paragraph.begin;
    const auto code_points = std::span(code_points_).subspan(paragraph.begin, length);
    std::vector<char> breaks_after(length);
    if (length > 0)
        fonts_.api.set_linebreaks_utf32(code_points.data(), length, nullptr, breaks_after.data());
    // Empty for a code point that continues a cluster.
    std::vector<std::optional<double>> advances(length);
    for (const Glyph& glyph : shape_line(paragraph)) {
        std::optional<double>& advance = advances[glyph.cluster - paragraph.begin];
        advance = advance.value_or(0) + glyph.advance;
    }

    std::size_t begin = 0;
    std::size_t last_break = 0;
    double line_width = 0;
    for (std::size_t index = 0; index < length; ++index) {
        if (!advances[index])
            continue;
        if (index > 0 && breaks_after[index - 1] <= LINEBREAK_ALLOWBREAK)
            last_break = index;
        line_width += *advances[index];
        if (line_width <= width || index == begin || code_points[index] == U' ')
            continue;
        // A word that is wider than the box breaks between clusters.
        const std::size_t end = last_break > begin ? last_break : index;
        add_line({paragraph.begin + begin, paragraph.begin + end});
        begin = end;
        index = end - 1;
        line_width = 0;
    }
    add_line({paragraph.begin + begin, paragraph.end, true});
}

void TextLayout::add_line(TextLine line) {
    while (line.end > line.begin && code_points_[line.end - 1] == U' ')
        --line.end;
    lines_.push_back(line);
}

std::vector<Glyph> TextLayout::shape_line(const TextLine& line) const {
    const TextFunctions& api = fonts_.api;
    const std::unique_ptr<raqm_t, void (*)(raqm_t*)> shaper(api.raqm_create(), api.raqm_destroy);
    if (line.begin == line.end ||
        !api.raqm_set_text(shaper.get(), &code_points_[line.begin], line.end - line.begin))
        return {};
    const double em_size = std::min<double>(text_.pixel_size, max_em_size);
    for (std::size_t begin = line.begin, end = begin; begin < line.end; begin = end) {
        while (end < line.end && faces_[end] == faces_[begin])
            ++end;
        fonts_.set_size(faces_[begin], em_size);
        api.raqm_set_freetype_face_range(shaper.get(), faces_[begin], begin - line.begin, end - begin);
    }
    api.raqm_set_freetype_load_flags(shaper.get(), FT_LOAD_NO_HINTING | FT_LOAD_NO_BITMAP);
    // As in Tiled, the base direction does not depend on the text.
    api.raqm_set_par_direction(shaper.get(), RAQM_DIRECTION_LTR);
    if (!api.raqm_layout(shaper.get()))
        return {};

    std::size_t count = 0;
    const raqm_glyph_t* shaped = api.raqm_get_glyphs(shaper.get(), &count);
    const double pixels_per_unit = text_.pixel_size / em_size / 64;
    std::vector<Glyph> glyphs;
    glyphs.reserve(count);
    for (const raqm_glyph_t& glyph : std::span(shaped, count)) {
        const std::size_t cluster = line.begin + glyph.cluster;
        glyphs.push_back({glyph.ftface,
                          glyph.index,
                          cluster,
                          code_points_[cluster] == U' ',
                          glyph.x_advance * pixels_per_unit,
                          {glyph.x_offset * pixels_per_unit, -glyph.y_offset * pixels_per_unit}});
        // Disabling the feature "kern" would leak memory in libraqm 0.7, so its effect is reverted instead.
        if (FT_Fixed advance = 0;
            !text_.kerning && glyph.x_advance != 0 && FT_IS_SCALABLE(glyph.ftface) &&
            api.FT_Get_Advance(glyph.ftface, glyph.index, FT_LOAD_NO_SCALE, &advance) == 0) {
            glyphs.back().advance =
                static_cast<double>(advance) * text_.pixel_size / glyph.ftface->units_per_EM;
            glyphs.back().offset.x = 0;
        }
    }
    return glyphs;
}

} // namespace tz::image
