#pragma once

#include "image/raster/pixel_kernels.hpp"

#include <terrazzo/image/cpu_renderer.hpp>

namespace tz::image {

/// The target, clip rectangle and paint of one command.
struct RasterContext {
    const PixelKernels* kernels = nullptr;
    Rows<PackedPixel> canvas;
    Point corner; ///< The screen pixel that the canvas starts at.
    IntRect clip; ///< On the screen, and within the canvas.
    Paint paint;
    Edges edges = Edges::Hard;

    Rows<PackedPixel> get_rows(Point on_screen) const {
        return {canvas.at(on_screen.x - corner.x, on_screen.y - corner.y), canvas.stride};
    }
};

/// Uses `blit.paint` instead of `context.paint`.
void draw_blit(const RasterContext& context, const Blit& blit);
void draw_outline(const RasterContext& context, const DrawOutline& outline, const Transform& to_screen);
void fill_rect(const RasterContext& context, const IntRect& area, Color color);

} // namespace tz::image
