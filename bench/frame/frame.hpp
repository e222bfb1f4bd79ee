#pragma once

#include "support.hpp"

#include <terrazzo/draw/camera.hpp>
#include <terrazzo/grid/bounds.hpp>

namespace tz::bench {

inline constexpr Size screen{1920, 1080};
/// A renderer fills its caches during these frames, which are not timed.
inline constexpr int warm_up_frame_count = 3;
/// Enough to scroll by two cached pages horizontally and one vertically.
inline constexpr int scroll_frame_count = 40;

/// Scrolls across the middle of `area` by 13 and 7 screen pixels a frame.
inline Camera make_scrolling_camera(const IntRect& area, double zoom, int frame) {
    const Vec2 travel = Vec2{13, 7} * ((frame - scroll_frame_count / 2.0) / zoom);
    return {{0, 0, screen.width, screen.height},
            to_rect(area).center() + travel,
            zoom,
            0,
            to_rect(area),
            Snapping::Pixel};
}

inline bool is_large_xml_map(const Map& map) {
    return map.path.ends_with(".tmx") && map.palette().size() > 1 &&
           picture_bounds(map).width >= screen.width && picture_bounds(map).height >= screen.height;
}

/// `--only` names one group of figures.
inline bool is_selected(const Arguments& arguments, std::string_view group) {
    return arguments.only.empty() || arguments.only == group;
}

void measure_sdl_submit(const Arguments& arguments);
void measure_raster(const Arguments& arguments);
void measure_lists();
void measure_gl_traffic();

/// How often the program has called `operator new` so far.
std::size_t allocation_count();

} // namespace tz::bench
