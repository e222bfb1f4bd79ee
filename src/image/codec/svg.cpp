#include "base/text.hpp"
#include "image/codec/decoders.hpp"
#include "image/extensions.hpp"
#include "model/interface/formatters.hpp"

#include <bit>
#include <format>
#include <memory>

#include <librsvg/rsvg.h>

namespace tz::image {
namespace {

struct SvgFunctions : ImportTable {
    SvgFunctions() : ImportTable("svg", TERRAZZO_SVG_LIBRARIES) {}

    TERRAZZO_IMPORT(cairo_create);
    TERRAZZO_IMPORT(cairo_destroy);
    TERRAZZO_IMPORT(cairo_image_surface_create_for_data);
    TERRAZZO_IMPORT(cairo_scale);
    TERRAZZO_IMPORT(cairo_surface_destroy);
    TERRAZZO_IMPORT(g_error_free);
    TERRAZZO_IMPORT(g_object_unref);
    TERRAZZO_IMPORT(rsvg_handle_get_intrinsic_dimensions);
    TERRAZZO_IMPORT(rsvg_handle_get_intrinsic_size_in_pixels);
    TERRAZZO_IMPORT(rsvg_handle_new_from_data);
    TERRAZZO_IMPORT(rsvg_handle_render_document);
    TERRAZZO_IMPORT(rsvg_handle_set_dpi);
};

/// Draws into `canvas` in Cairo's pixel format. Returns an error, which the caller frees, or null.
GError* render_svg(const SvgFunctions& api, std::string_view bytes, Canvas& canvas) {
    GError* error = nullptr;
    // Without a base URL, librsvg opens no file that the document refers to.
    const std::unique_ptr<RsvgHandle, void (*)(void*)> document(
        api.rsvg_handle_new_from_data(reinterpret_cast<const guint8*>(bytes.data()), bytes.size(), &error),
        api.g_object_unref);
    if (!document)
        return error;
    const Size size = canvas.size();
    const std::unique_ptr<cairo_surface_t, void (*)(cairo_surface_t*)> surface(
        api.cairo_image_surface_create_for_data(reinterpret_cast<unsigned char*>(canvas.pixels().data()),
                                                CAIRO_FORMAT_ARGB32, size.width, size.height, 4 * size.width),
        api.cairo_surface_destroy);
    const std::unique_ptr<cairo_t, void (*)(cairo_t*)> context(api.cairo_create(surface.get()),
                                                               api.cairo_destroy);
    api.rsvg_handle_set_dpi(document.get(), 90);
    // As in Tiled, a view box is stretched over the image, and a document without one is not scaled.
    gboolean has_view_box = 0;
    RsvgRectangle view_box{};
    api.rsvg_handle_get_intrinsic_dimensions(document.get(), nullptr, nullptr, nullptr, nullptr,
                                             &has_view_box, &view_box);
    RsvgRectangle viewport{0, 0, static_cast<double>(size.width), static_cast<double>(size.height)};
    if (has_view_box == 0) {
        api.rsvg_handle_get_intrinsic_size_in_pixels(document.get(), &viewport.width, &viewport.height);
    } else if (view_box.width > 0 && view_box.height > 0) {
        viewport.height = size.width * view_box.height / view_box.width;
        api.cairo_scale(context.get(), 1, size.height / viewport.height);
    }
    api.rsvg_handle_render_document(document.get(), context.get(), &viewport, &error);
    return error;
}

} // namespace

Result<> decode_svg(std::string_view bytes, const Limits&, Image& image) {
    const SvgFunctions api;
    if (Result<> status = api.get_status(); !status)
        return status;
    if (constexpr int max_side = 32767; image.size().width > max_side || image.size().height > max_side)
        return make_error(
            ErrorCode::LimitExceeded,
            std::format("SVG image size {} exceeds {} pixels on a side", image.size(), max_side));
    Canvas canvas = Canvas::adopt(std::move(image));
    if (const std::unique_ptr<GError, void (*)(GError*)> error(render_svg(api, bytes, canvas),
                                                               api.g_error_free);
        error)
        return make_corruption_error("SVG", trim_whitespace(error->message));
    for (Premultiplied& pixel : canvas.pixels()) {
        const auto get_byte = [argb = std::bit_cast<std::uint32_t>(pixel)](int shift) {
            return static_cast<std::uint8_t>(argb >> shift);
        };
        pixel = {get_byte(16), get_byte(8), get_byte(0), get_byte(24)};
    }
    image = to_image(std::move(canvas));
    return Success{};
}

} // namespace tz::image
