#pragma once

/// The interface of the optional part `text`.

#include <terrazzo/image/image_cache.hpp>

namespace tz::image {

class Fonts;

/// Fails if the part or one of its libraries is missing.
Result<std::shared_ptr<Fonts>> create_fonts();
Result<> add_font_file(Fonts& fonts, std::string bytes);

struct RasterizedText {
    Canvas canvas;
    Transform transform; ///< From the canvas to the text's box.
};

/// Lays text out in its box as Tiled does, and rasterizes it at `scale`, reduced if the result would be very
/// large. Fails if there is no font.
Result<RasterizedText> draw_text_box(Fonts& fonts, const DrawTextBox& request, double scale);

} // namespace tz::image
