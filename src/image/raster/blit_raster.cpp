#include "image/raster/raster_context.hpp"

#include <bit>

namespace tz::image {
namespace {

constexpr Size scratch_size{128, 64};
using Scratch =
    std::array<PackedPixel, std::size_t{scratch_size.width + 2 * max_lane_count} * scratch_size.height>;

/// Calls `visit(IntRect)` for blocks of `area` that each fit a `Scratch` buffer.
template <class Visit>
void for_each_block(const IntRect& area, const Visit& visit) {
    for (int y = area.y; y < area.bottom(); y += scratch_size.height)
        for (int x = area.x; x < area.right(); x += scratch_size.width)
            visit(intersection(area, {x, y, scratch_size.width, scratch_size.height}));
}

class BlitRasterizer {
public:
    BlitRasterizer(const RasterContext& context, const Blit& blit)
        : context_(context), paint_(blit.paint),
          source_{as_packed(&(*blit.image)[blit.source.position()]), blit.image->size().width},
          size_(blit.source.size()), alpha_hint_(blit.alpha_hint) {}

    /// `corner` is where the source's top-left pixel goes.
    void copy(Point corner) const {
        const IntRect area = intersection(context_.clip, {corner.x, corner.y, size_.width, size_.height});
        const auto get_source_rows = [&](Point p) {
            return Rows<const PackedPixel>{source_.at(p.x - corner.x, p.y - corner.y), source_.stride};
        };
        if (is_shaded())
            for_each_block(area, [&](const IntRect& block) {
                shade_and_blend(block, get_source_rows(block.position()));
            });
        else if (alpha_hint_ != AlphaHint::Unknown)
            for (int y = area.y; y < area.bottom(); ++y)
                copy_row({area.x, y, area.width, 1}, get_source_rows({area.x, y}));
        else if (!area.empty())
            blend(area, get_source_rows(area.position()));
    }

    void resample(const Blit& blit) const {
        const bool is_antialiased = context_.edges == Edges::Antialiased && !blit.snaps();
        const IntRect area = intersection(context_.clip, is_antialiased ? rounded_outward(blit.bounds())
                                                                        : pixels_in(blit.bounds()));
        if (area.empty() || !blit.to_screen.is_invertible())
            return;
        const Sampler sampler =
            is_antialiased ? Sampler{blit.sampling, blit.to_screen.inverse()} : blit.sampler();
        const Edges edges = is_antialiased ? Edges::Antialiased : Edges::Hard;
        if (blit.is_axis_aligned())
            return for_each_block(area,
                                  [&](const IntRect& block) { sample_and_blend(block, sampler, edges); });
        const Transform to_source = blit.to_screen.inverse();
        const Vec2 margin =
            is_antialiased ? compute_gradients(to_source.x_axis, to_source.y_axis) / 2 : Vec2{};
        for_each_block(area, [&](const IntRect& block) {
            std::array<PixelSpan, scratch_size.height> row_spans;
            bool has_coverage = false;
            for (int y = 0; y < block.height; ++y) {
                row_spans[y] = compute_row_span(to_source, {block.x, block.y + y}, block.width, margin);
                has_coverage = has_coverage || row_spans[y].begin < row_spans[y].end;
            }
            if (has_coverage)
                sample_and_blend(block, sampler, edges, row_spans.data());
        });
    }

private:
    bool is_shaded() const { return paint_.tint != white || paint_.flash.a > 0; }

    void blend(const IntRect& area, Rows<const PackedPixel> pixels) const {
        context_.kernels->blend(context_.get_rows(area.position()), pixels, area.size(), paint_.blend,
                                opacity_byte(paint_.opacity));
    }

    /// The kernels work by columns, which suits tiles. A cached page is read faster by rows.
    void copy_row(const IntRect& row, Rows<const PackedPixel> pixels) const {
        if (alpha_hint_ == AlphaHint::Opaque && paint_ == Paint{})
            std::copy_n(pixels.first, row.width, context_.get_rows(row.position()).first);
        else
            blend(row, pixels);
    }

    void shade_and_blend(const IntRect& block, Rows<const PackedPixel> pixels) const {
        Scratch shaded;
        context_.kernels->shade({shaded.data(), block.width}, pixels, block.size(), paint_.tint,
                                paint_.flash);
        blend(block, {shaded.data(), block.width});
    }

    void sample_and_blend(const IntRect& block, const Sampler& sampler, Edges edges,
                          const PixelSpan* row_spans = nullptr) const {
        alignas(64) Scratch samples;
        const Rows<PackedPixel> rows{samples.data(),
                                     (block.width / max_lane_count + (row_spans ? 2 : 1)) * max_lane_count};
        const Transform& to_source = sampler.to_source;
        const SampleGrid grid{source_,
                              size_,
                              to_source(to_vec2(block.position()) + Vec2{0.5, 0.5}),
                              to_source.x_axis,
                              to_source.y_axis,
                              paint_.tint,
                              paint_.flash,
                              sampler.sampling,
                              row_spans};
        context_.kernels->sample(rows, block.size(), grid);
        if (edges == Edges::Antialiased)
            antialias_edges(rows, block.size(), grid);
        blend(block, {rows.first, rows.stride});
    }

    /// Returns the gradient magnitude of each source coordinate, per screen pixel.
    static Vec2 compute_gradients(Vec2 x_step, Vec2 y_step) {
        return {length({x_step.x, y_step.x}), length({x_step.y, y_step.y})};
    }

    /// Returns the span of the `width` pixels from `start` that lie within `margin` source pixels of the
    /// quad.
    PixelSpan compute_row_span(const Transform& to_source, Point start, int width, Vec2 margin) const {
        const Vec2 first = to_source(to_vec2(start) + sample_point);
        double begin = 0;
        double end = width;
        const auto clip_axis = [&](double position, double step, double min, double max) {
            if (step == 0) {
                end = position >= min && position < max ? end : 0;
                return;
            }
            begin = std::max(begin, ((step > 0 ? min : max) - position) / step);
            end = std::min(end, ((step > 0 ? max : min) - position) / step);
        };
        clip_axis(first.x, to_source.x_axis.x, -margin.x, size_.width + margin.x);
        clip_axis(first.y, to_source.x_axis.y, -margin.y, size_.height + margin.y);
        return begin < end ? PixelSpan{ceil_to_int(begin), ceil_to_int(end)} : PixelSpan{};
    }

    void antialias_edges(Rows<PackedPixel> rows, Size size, const SampleGrid& grid) const {
        const Vec2 gradient = compute_gradients(grid.x_step, grid.y_step);
        const auto compute_coverage = [](double position, double extent, double per_pixel) {
            return std::clamp(position / per_pixel + 0.5, 0.0, 1.0) +
                   std::clamp((extent - position) / per_pixel + 0.5, 0.0, 1.0) - 1;
        };
        for (int y = 0; y < size.height; ++y) {
            for (int x = 0; x < size.width; ++x) {
                const Vec2 position = grid.start + grid.x_step * x + grid.y_step * y;
                const double coverage = compute_coverage(position.x, size_.width, gradient.x) *
                                        compute_coverage(position.y, size_.height, gradient.y);
                if (coverage >= 1)
                    continue;
                const auto factor = static_cast<std::uint8_t>(coverage > 0 ? std::lround(255 * coverage) : 0);
                *rows.at(x, y) = std::bit_cast<PackedPixel>(std::bit_cast<Color>(*rows.at(x, y)) *
                                                            Color{factor, factor, factor, factor});
            }
        }
    }

    const RasterContext& context_;
    const Paint& paint_;
    Rows<const PackedPixel> source_;
    Size size_;
    AlphaHint alpha_hint_;
};

} // namespace

void draw_blit(const RasterContext& context, const Blit& blit) {
    const auto& [x_axis, y_axis, origin] = blit.to_screen;
    if (x_axis == Vec2{1, 0} && y_axis == Vec2{0, 1})
        BlitRasterizer(context, blit).copy(first_pixel_from(origin));
    else
        BlitRasterizer(context, blit).resample(blit);
}

void fill_rect(const RasterContext& context, const IntRect& area, Color color) {
    std::array<PackedPixel, scratch_size.width> row;
    row.fill(std::bit_cast<PackedPixel>(premultiplied(color)));
    for_each_block(intersection(area, context.clip), [&](const IntRect& block) {
        context.kernels->blend(context.get_rows(block.position()), {row.data(), 0}, block.size(),
                               context.paint.blend, opacity_byte(context.paint.opacity));
    });
}

} // namespace tz::image
