/// The implementation of text_raster.hpp under Emscripten without the part `text`. The browser selects fonts,
/// shapes and rasterizes, through a 2D canvas.

#include "base/text.hpp"
#include "image/extensions.hpp"
#include "image/text/text_box.hpp"
#include "image/text/text_raster.hpp"

#include <emscripten.h>

#include <format>

// clang-format off
EM_JS_DEPS(terrazzo_text, "$UTF8ToString");

EM_JS(bool, terrazzo_create_text_context, (), {
    if (typeof OffscreenCanvas == "undefined")
        return false;
    Module["terrazzoTextContext"] ||= new OffscreenCanvas(1, 1).getContext("2d", {willReadFrequently: true});
    return true;
});

EM_JS(void, terrazzo_reset_text_context, (int width, int height, double scale, const char* font, bool kerning), {
    const context = Module["terrazzoTextContext"];
    Object.assign(context.canvas, {width, height});
    context.scale(scale, scale);
    context.font = UTF8ToString(font);
    context.fontKerning = kerning ? "normal" : "none";
});

EM_JS(double, terrazzo_measure_text, (const char* text, size_t length, const char* metric), {
    return Module["terrazzoTextContext"].measureText(UTF8ToString(text, length))[UTF8ToString(metric)];
});

EM_JS(void, terrazzo_fill_text, (const char* text, size_t length, double x, double y, double word_spacing), {
    const context = Module["terrazzoTextContext"];
    context.wordSpacing = word_spacing + "px";
    context.fillText(UTF8ToString(text, length), x, y);
});

EM_JS(void, terrazzo_fill_text_rule, (double x, double y, double width, double height), {
    Module["terrazzoTextContext"].fillRect(x, y, width, height);
});

EM_JS(void, terrazzo_read_text_pixels, (void* pixels, int width, int height), {
    HEAPU8.set(Module["terrazzoTextContext"].getImageData(0, 0, width, height).data, pixels);
});
// clang-format on

namespace tz::image {

/// The browser owns the fonts.
class Fonts {};

namespace {

struct BrowserLine {
    std::string_view content;
    double width = 0;
    bool ends_paragraph = false;
};

double measure_width(std::string_view content) {
    return terrazzo_measure_text(content.data(), content.size(), "width");
}

/// Returns the value of the CSS property `font`.
std::string format_css_font(const Text& text) {
    std::string family = text.font_family;
    std::erase_if(family, [](char c) { return c == '"' || c == '\\' || (c != ' ' && is_space(c)); });
    // A quoted name is never a generic family.
    if (!std::ranges::contains(std::array{"serif", "sans-serif", "monospace", "cursive", "fantasy"}, family))
        family = '"' + family + '"';
    return std::format("{}{}{}px {}, sans-serif", text.italic ? "italic " : "", text.bold ? "bold " : "",
                       text.pixel_size, family);
}

/// Returns the length of the first line: whole words that fit in `max_width`, or else at least one code
/// point.
std::size_t find_line_break(std::string_view paragraph, double max_width) {
    // Each measurement covers one word or a bounded part of it, so the cost is linear.
    constexpr std::size_t max_run_length = 64;
    std::size_t last_break = 0;
    std::size_t run_start = 0;
    double run_left = 0;
    for (std::string_view rest = paragraph; !rest.empty();) {
        const std::size_t index = paragraph.size() - rest.size();
        const bool is_break = consume_code_point(rest) == U' ';
        const std::size_t end = paragraph.size() - rest.size();
        const double right = run_left + measure_width(paragraph.substr(run_start, end - run_start));
        if (is_break)
            last_break = end;
        else if (index > 0 && right > max_width)
            return last_break > 0 ? last_break : index;
        if (is_break || end - run_start >= max_run_length) {
            run_start = end;
            run_left = right;
        }
    }
    return paragraph.size();
}

std::vector<BrowserLine> break_lines(const Text& text, double max_width) {
    std::vector<BrowserLine> lines;
    std::string_view rest = text.content;
    for (auto paragraph_count = std::ranges::count(rest, '\n') + 1; paragraph_count > 0; --paragraph_count) {
        std::string_view paragraph = consume_until('\n', rest);
        do {
            std::string_view line =
                paragraph.substr(0, text.wrap ? find_line_break(paragraph, max_width) : paragraph.size());
            paragraph.remove_prefix(line.size());
            line = line.substr(0, line.find_last_not_of(" \r") + 1);
            lines.push_back({line, measure_width(line), paragraph.empty()});
        } while (!paragraph.empty());
    }
    return lines;
}

bool is_justified(const Text& text, const BrowserLine& line) {
    return text.horizontal == HorizontalAlignment::Justify && !line.ends_paragraph &&
           line.content.contains(' ');
}

void draw_line(const Text& text, const BrowserLine& line, double box_width, double baseline, double ascent) {
    const double free_width = box_width - line.width;
    const double left = free_width * get_alignment(text).x;
    const double added_width = is_justified(text, line) ? free_width : 0;
    const auto space_count = static_cast<double>(std::ranges::count(line.content, ' '));
    terrazzo_fill_text(line.content.data(), line.content.size(), left, baseline,
                       added_width / std::max(1.0, space_count));
    const double thickness = std::max(1, text.pixel_size / 16);
    if (text.underline)
        terrazzo_fill_text_rule(left, baseline + thickness, line.width + added_width, thickness);
    if (text.strikeout)
        terrazzo_fill_text_rule(left, std::round(baseline - ascent / 3), line.width + added_width, thickness);
}

} // namespace

Result<std::shared_ptr<Fonts>> create_fonts() {
    if (!terrazzo_create_text_context())
        return make_missing_part_error("text");
    return std::make_shared<Fonts>();
}

Result<> add_font_file(Fonts&, std::string) { // NOLINT(performance-unnecessary-value-param)
    return make_error(ErrorCode::Unsupported,
                      "the browser draws text with the page's fonts; add the font to document.fonts");
}

Result<RasterizedText> draw_text_box(Fonts&, const DrawTextBox& request, double scale) {
    const Text& text = *request.text;
    const Vec2 box = request.size;
    const std::string font = format_css_font(text);
    terrazzo_reset_text_context(1, 1, 1, font.c_str(), text.kerning);
    const std::vector<BrowserLine> lines = break_lines(text, box.x);
    const double ascent = terrazzo_measure_text("", 0, "fontBoundingBoxAscent");
    const double line_pitch = std::ceil(ascent + terrazzo_measure_text("", 0, "fontBoundingBoxDescent"));
    const double height = line_pitch * static_cast<double>(lines.size());

    Vec2 used{0, get_used_extent(text, box.y, height)};
    for (const BrowserLine& line : lines)
        used.x =
            std::max(used.x, is_justified(text, line) ? box.x : get_used_extent(text, box.x, line.width));
    scale = std::min(scale, max_text_side / std::max(used.x, used.y));
    Image image({ceil_to_int(used.x * scale), ceil_to_int(used.y * scale)});
    const auto [pixel_width, pixel_height] = image.size();
    if (!image.size().empty()) {
        terrazzo_reset_text_context(pixel_width, pixel_height, scale, font.c_str(), text.kerning);
        double top = (used.y - height) * get_alignment(text).y;
        for (const BrowserLine& line : lines) {
            if (top + line_pitch > 0 && top < used.y)
                draw_line(text, line, used.x, top + ascent, ascent);
            top += line_pitch;
        }
        terrazzo_read_text_pixels(image.pixels().data(), pixel_width, pixel_height);
    }
    for (Color& pixel : image.pixels())
        pixel = text.color * Color{255, 255, 255, pixel.a};
    return RasterizedText{
        to_canvas(std::move(image)),
        Transform::scaling({1 / scale, 1 / scale}).moved((box - used) * get_alignment(text))};
}

} // namespace tz::image
