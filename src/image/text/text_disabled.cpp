/// The implementation of text_raster.hpp in a build without the part `text`.

#include "image/extensions.hpp"
#include "image/text/text_raster.hpp"

namespace tz::image {

Result<std::shared_ptr<Fonts>> create_fonts() {
    return make_missing_part_error("text");
}

Result<> add_font_file(Fonts&, std::string) { // NOLINT(performance-unnecessary-value-param)
    return make_missing_part_error("text");
}

Result<RasterizedText> draw_text_box(Fonts&, const DrawTextBox&, double) {
    return make_missing_part_error("text");
}

} // namespace tz::image
