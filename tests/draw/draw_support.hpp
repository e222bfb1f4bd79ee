#pragma once

#include "support/layouts.hpp"

#include <terrazzo/draw/for_each_quad.hpp>
#include <terrazzo/draw/scene.hpp>

#include <gmock/gmock.h>

namespace tz::test {

/// Returns a tileset of one row of 100 tiles, whose image is never decoded.
inline std::shared_ptr<Tileset> make_row_tileset(Size tile = {16, 16}) {
    return std::make_shared<Tileset>(
        Tileset{"row", tile, {"row.png", nullptr, {tile.width * 100, tile.height}}});
}

inline Camera make_camera(const Rect& area) {
    return {rounded_outward({0, 0, area.width, area.height}), area.center()};
}

/// Returns the ids that `list` draws, in order: of tiles from `make_row_tileset`, and of custom sprites.
inline std::vector<int> collect_ids(const DrawList& list) {
    std::vector<int> draw_ids;
    for (const DrawCommand& command : list) {
        if (const auto* custom = std::get_if<DrawCustom>(&command.payload))
            draw_ids.push_back(static_cast<int>(custom->id));
        for_each_quad(command,
                      [&](const Quad& quad, Vec2) { draw_ids.push_back(quad.source.x / quad.source.width); });
    }
    return draw_ids;
}

/// Returns the screen position of the origin of each quad in `list`.
inline std::vector<Vec2> collect_corners(const DrawList& list) {
    std::vector<Vec2> corners;
    for (const DrawCommand& command : list)
        for_each_quad(command, [&](const Quad& quad, Vec2 position) {
            corners.push_back(command.to_screen(quad.transform.origin + position));
        });
    return corners;
}

using ::testing::ElementsAre;
using ::testing::IsEmpty;

} // namespace tz::test
