#pragma once

#include <terrazzo/level/streamed_world.hpp>

namespace tz::view {

/// Draws nothing if the cells are only a few screen pixels wide.
void draw_grid(DrawList& list, const View& view, const Level& level);
/// The outline of the cell or the object.
void draw_highlight(DrawList& list, const View& view, const WorldPick& pick);

inline constexpr int panel_line_height = 18;

/// Lines of text on a dark box at one of the screen's `anchor` points. Returns the box of the lines.
IntRect draw_panel(DrawList& list, const IntRect& screen, Vec2 anchor, std::span<const std::string> lines,
                   Color color = white);

} // namespace tz::view
