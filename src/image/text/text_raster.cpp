#include "image/text/text_raster.hpp"

#include "image/text/text_box.hpp"
#include "image/text/text_layout.hpp"

namespace tz::image {
namespace {

/// A shaped line that intersects the box.
struct VisibleLine {
    std::vector<Glyph> glyphs;
    double width = 0;
    double baseline = 0;
    bool ends_paragraph = false;
};

class TextRasterizer {
public:
    TextRasterizer(const Fonts& fonts, FT_Face face, const Text& text, Vec2 box, double scale)
        : fonts_(fonts), face_(face), text_(text), width_(box.x), scale_(scale),
          canvas_({ceil_to_int(box.x * scale), ceil_to_int(box.y * scale)}) {}

    void draw_line(const VisibleLine& line) {
        const double free_width = width_ - line.width;
        const auto space_count = static_cast<double>(std::ranges::count_if(line.glyphs, &Glyph::is_space));
        const bool justify = text_.horizontal == HorizontalAlignment::Justify && !line.ends_paragraph;
        const double left = text_.horizontal == HorizontalAlignment::Right    ? free_width
                            : text_.horizontal == HorizontalAlignment::Center ? free_width / 2
                                                                              : 0;

        double pen = left;
        for (const Glyph& glyph : line.glyphs) {
            if (pen > -2.0 * text_.pixel_size && pen < width_ + text_.pixel_size)
                draw_glyph(glyph, (Vec2{pen, line.baseline} + glyph.offset) * scale_);
            pen += glyph.advance + (justify && glyph.is_space ? free_width / space_count : 0);
        }
        if (text_.underline)
            draw_rule(left, pen, line.baseline + std::ceil(-to_pixels(face_->underline_position)));
        if (text_.strikeout)
            draw_rule(left, pen, line.baseline - to_pixels(face_->ascender) / 3);
    }

    Canvas finish() { return std::move(canvas_); }

private:
    double to_pixels(FT_Short font_units) const {
        return static_cast<double>(font_units) * text_.pixel_size / face_->units_per_EM;
    }

    void set_coverage(Point pixel, int coverage) {
        const Color color = text_.color * Color{255, 255, 255, static_cast<std::uint8_t>(coverage)};
        if (color.a > canvas_[pixel].a)
            canvas_[pixel] = premultiplied(color);
    }

    void draw_rule(double left, double right, double top) {
        const IntRect rule{floor_to_int(left * scale_), floor_to_int(top * scale_ + 0.5),
                           ceil_to_int((right - left) * scale_),
                           std::max(1, floor_to_int(to_pixels(face_->underline_thickness) * scale_ + 0.5))};
        const IntRect area = intersection(rule, get_bounds());
        for (int y = area.y; y < area.bottom(); ++y)
            for (int x = area.x; x < area.right(); ++x)
                set_coverage({x, y}, 255);
    }

    void draw_glyph(const Glyph& glyph, Vec2 pen) {
        FT_Face face = glyph.face;
        if (std::exchange(sized_face_, face) != face)
            fonts_.set_size(face, text_.pixel_size * scale_);
        const TextFunctions& api = fonts_.api;
        FT_GlyphSlot slot = face->glyph;
        if (api.FT_Load_Glyph(face, glyph.index, FT_LOAD_NO_BITMAP | FT_LOAD_TARGET_LIGHT) != 0)
            return;
        if (text_.bold && (face->style_flags & FT_STYLE_FLAG_BOLD) == 0)
            api.FT_GlyphSlot_Embolden(slot);
        if (text_.italic && (face->style_flags & FT_STYLE_FLAG_ITALIC) == 0)
            api.FT_GlyphSlot_Oblique(slot);
        api.FT_Outline_Translate(&slot->outline, floor_to_int(64 * (pen.x - std::floor(pen.x))), 0);
        if (api.FT_Render_Glyph(slot, FT_RENDER_MODE_NORMAL) != 0)
            return;
        const IntRect box{floor_to_int(pen.x) + slot->bitmap_left,
                          floor_to_int(pen.y + 0.5) - slot->bitmap_top, static_cast<int>(slot->bitmap.width),
                          static_cast<int>(slot->bitmap.rows)};
        const IntRect area = intersection(box, get_bounds());
        for (int y = area.y; y < area.bottom(); ++y)
            for (int x = area.x; x < area.right(); ++x)
                set_coverage({x, y}, slot->bitmap.buffer[(y - box.y) * slot->bitmap.pitch + x - box.x]);
    }

    IntRect get_bounds() const { return {0, 0, canvas_.size().width, canvas_.size().height}; }

    const Fonts& fonts_;
    FT_Face face_;
    FT_Face sized_face_ = nullptr;
    const Text& text_;
    double width_;
    double scale_;
    Canvas canvas_;
};

} // namespace

Result<RasterizedText> draw_text_box(Fonts& fonts, const DrawTextBox& request, double scale) {
    const Text& text = *request.text;
    const Vec2 box = request.size;
    FT_Face face = fonts.select_face(text);
    if (!face)
        return make_error(
            ErrorCode::NotFound,
            "text is not drawn because no font is installed; install one, or call ImageCache::add_font");
    const TextLayout layout(fonts, face, text, box.x);

    // As in Tiled, each line starts on an integer pixel.
    const double pixels_per_unit = static_cast<double>(text.pixel_size) / face->units_per_EM;
    const double ascent = face->ascender * pixels_per_unit;
    const double line_height = (face->ascender - face->descender) * pixels_per_unit;
    const double line_pitch = std::ceil(std::max(line_height, face->height * pixels_per_unit));
    const double height =
        line_pitch * static_cast<double>(layout.get_lines().size() - 1) + std::ceil(line_height);
    const Vec2 alignment = get_alignment(text);

    Vec2 used{get_used_extent(text, box.x, 0), get_used_extent(text, box.y, height)};
    double top = (used.y - height) * alignment.y;
    std::vector<VisibleLine> lines;
    for (const TextLine& line : layout.get_lines()) {
        if (top + line_pitch > 0 && top < used.y) {
            VisibleLine& visible =
                lines.emplace_back(layout.shape_line(line), 0, top + ascent, line.ends_paragraph);
            for (const Glyph& glyph : visible.glyphs)
                visible.width += glyph.advance;
            const bool fills_box = text.horizontal == HorizontalAlignment::Justify && !line.ends_paragraph;
            used.x = std::max(used.x, fills_box ? box.x : get_used_extent(text, box.x, visible.width));
        }
        top += line_pitch;
    }
    scale = std::min({scale, max_text_side / std::max(used.x, used.y), max_em_size / text.pixel_size});

    TextRasterizer rasterizer(fonts, face, text, used, scale);
    for (const VisibleLine& line : lines)
        rasterizer.draw_line(line);
    return RasterizedText{rasterizer.finish(),
                          Transform::scaling({1 / scale, 1 / scale}).moved((box - used) * alignment)};
}

} // namespace tz::image
