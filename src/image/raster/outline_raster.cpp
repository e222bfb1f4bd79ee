#include "image/raster/raster_context.hpp"

#include <terrazzo/grid/outline.hpp>

namespace tz::image {
namespace {

struct Segment {
    Vec2 from;
    Vec2 to;

    /// Returns x at height `y`, clamped to the endpoints. The segment must not be horizontal.
    double get_x_at(double y) const {
        return std::lerp(from.x, to.x, std::clamp((y - from.y) / (to.y - from.y), 0.0, 1.0));
    }

    bool overlaps_rows(double radius, double top, double bottom) const {
        return std::min(from.y, to.y) - radius < bottom && std::max(from.y, to.y) + radius > top;
    }
};

/// The fill is not antialiased, since the line covers its edge.
void fill_row(const RasterContext& context, std::span<const Segment> segments, int y, Color color,
              std::vector<int>& crossings) {
    const double center_y = y + 0.5;
    crossings.clear();
    for (const Segment& segment : segments)
        if ((segment.from.y > center_y) != (segment.to.y > center_y))
            crossings.push_back(floor_to_int(segment.get_x_at(center_y) + 0.5));
    std::ranges::sort(crossings);
    for (std::size_t i = 0; i + 1 < crossings.size(); i += 2)
        fill_rect(context, IntRect::from_edges(crossings[i], y, crossings[i + 1], y + 1), color);
}

/// A pixel's coverage decreases with its distance from the nearest segment, which rounds ends and
/// joins.
class StrokeRasterizer {
public:
    StrokeRasterizer(const RasterContext& context, const IntRect& area, Color color, double radius)
        : context_(context), area_(area), color_(color), radius_(radius),
          row_(static_cast<std::size_t>(area.width)) {}

    void draw_row(std::span<const Segment> segments, int y) {
        spans_.clear();
        for (const Segment& segment : segments)
            if (segment.overlaps_rows(radius_, y + 0.5, y + 0.5))
                accumulate_coverage(segment, y);
        // Each span is cleared after blending, so overlapping spans do not blend a pixel twice.
        for (const IntRect& span : spans_) {
            Premultiplied* pixels = &row_[static_cast<std::size_t>(span.x - area_.x)];
            context_.kernels->blend(context_.get_rows(span.position()), {as_packed(pixels), 0}, span.size(),
                                    context_.paint.blend, opacity_byte(context_.paint.opacity));
            std::fill_n(pixels, span.width, Premultiplied{});
        }
    }

private:
    void accumulate_coverage(const Segment& segment, int y) {
        const bool is_horizontal = segment.from.y == segment.to.y;
        const double a = is_horizontal ? segment.from.x : segment.get_x_at(y + 0.5 - radius_);
        const double b = is_horizontal ? segment.to.x : segment.get_x_at(y + 0.5 + radius_);
        const IntRect span =
            intersection(area_, IntRect::from_edges(floor_to_int(std::min(a, b) - radius_), y,
                                                    ceil_to_int(std::max(a, b) + radius_), y + 1));
        if (span.empty())
            return;
        spans_.push_back(span);
        for (int x = span.x; x < span.right(); ++x) {
            const double coverage =
                std::min(1.0, radius_ - distance_to_segment({x + 0.5, y + 0.5}, segment.from, segment.to));
            const auto alpha =
                static_cast<std::uint8_t>(coverage > 0 ? floor_to_int(color_.a * coverage + 0.5) : 0);
            if (Premultiplied& pixel = row_[static_cast<std::size_t>(x - area_.x)]; alpha > pixel.a)
                pixel = premultiplied({color_.r, color_.g, color_.b, alpha});
        }
    }

    const RasterContext& context_;
    IntRect area_;
    Color color_;
    double radius_;
    std::vector<Premultiplied> row_;
    std::vector<IntRect> spans_;
};

Color flashed(Color color, Color flash) {
    const auto mix = [&](int channel, int target) {
        return static_cast<std::uint8_t>(channel + (target - channel) * flash.a / 255);
    };
    return {mix(color.r, flash.r), mix(color.g, flash.g), mix(color.b, flash.b), color.a};
}

} // namespace

void draw_outline(const RasterContext& context, const DrawOutline& outline, const Transform& to_screen) {
    const double radius = outline.width / 2 + 0.5;
    std::vector<Segment> segments;
    Rect box;
    outline.for_each_segment(to_screen, [&](Vec2 from, Vec2 to) {
        if (!Segment{from, to}.overlaps_rows(radius, context.clip.y, context.clip.bottom()))
            return;
        const Rect segment_bounds = compute_bounds(std::array{from, to});
        box = segments.empty() ? segment_bounds : united(box, segment_bounds);
        segments.push_back({from, to});
    });
    const IntRect area = intersection(rounded_outward(box.grown(radius)), context.clip);
    if (segments.empty() || area.empty())
        return;

    StrokeRasterizer line(context, area, flashed(outline.line, context.paint.flash), radius);
    std::vector<int> crossings;
    for (int y = area.y; y < area.bottom(); ++y) {
        if (outline.closure == Closure::Closed && outline.fill.a > 0)
            fill_row(context, segments, y, flashed(outline.fill, context.paint.flash), crossings);
        line.draw_row(segments, y);
    }
}

} // namespace tz::image
