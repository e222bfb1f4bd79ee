// Picking, movement ranges, paths and fog of war, for a 1×1 and a 2×2 unit. The same code serves the
// isometric map and the hexagonal one.

#include "window.hpp"

#include <deque>
#include <format>
#include <ranges>

namespace {

constexpr double moves_per_turn = 4;
constexpr double sight_radius = 4;

struct Unit {
    tz::PathQuery query;
    tz::Point cell;
    tz::Vec2 position;
    std::deque<tz::Point> route;
};

/// A copy of a map for display, in which the tiles that no unit sees are on a darkened layer.
class FoggedMap {
public:
    explicit FoggedMap(const tz::Map& map) : map_(map), ground_(*map.find_layer("Ground")->tiles()) {
        map_.layers.clear();
        // Y-sorting merges the two layers, so that tall tiles still overlap correctly.
        for (const tz::Color tint : {tz::Color{70, 70, 110}, tz::white})
            map_.add_layer({.style = {.tint = tint}, .properties = {{"ysort", {true}}}});
    }

    void reveal(std::span<const tz::FieldOfView> views) {
        ground_.for_each_cell([&](tz::Point position, tz::Cell cell) {
            const bool is_visible =
                std::ranges::any_of(views, [&](const auto& view) { return view.contains(position); });
            map_.layers[0].tiles()->set(position, is_visible ? tz::Cell{} : cell);
            map_.layers[1].tiles()->set(position, is_visible ? cell : tz::Cell{});
        });
    }

    void draw(tz::DrawList& list, const tz::View& view) { scene_.draw(list, view); }

private:
    tz::Map map_;
    tz::TileLayer ground_;
    tz::Scene scene_{map_};
};

class Board {
public:
    explicit Board(const std::string& path)
        : level_(example::or_exit(tz::load_level(
              path, {.paths = {.empty_cost = tz::impassable, .diagonals = tz::Diagonals::Never}}))) {
        camera_.fit(level_.bounds().grown(40));
        for (const tz::FoundObject start : level_.map().objects_of_class("Unit"))
            units_[0].cell = level_.cell_at(level_.pose_of(start).origin);
        // The large unit starts at the first cell, more than three moves away, where its footprint fits.
        units_[1].query.agent = {.footprint = {2, 2}};
        for (const auto& [cell, cost] :
             level_.paths().reachable(units_[0].cell, 4 * moves_per_turn) | std::views::reverse)
            if (cost > 3 && level_.paths().cost_at(cell, units_[1].query) != tz::impassable)
                units_[1].cell = cell;
        for (Unit& unit : units_)
            unit.position = level_.paths().get_position(unit.cell, unit.query);
        select_next_unit();
    }

    tz::Point get_cell_under(tz::Vec2 cursor) const { return level_.cell_at(camera_.to_map(cursor)); }
    std::span<const tz::ReachedCell> compute_range() {
        return level_.paths().reachable(units_[selected_].cell, moves_per_turn, units_[selected_].query);
    }

    /// The unit that is not selected blocks its cells.
    void select_next_unit() {
        if (!units_[selected_].route.empty())
            return;
        level_.paths().clear_extra_costs();
        for (const tz::Point cell :
             level_.paths().get_footprint(units_[selected_].cell, units_[selected_].query))
            level_.paths().set_extra_cost(cell, tz::impassable);
        selected_ = 1 - selected_;
    }

    void move_to(tz::Point goal) {
        compute_range();
        if (std::vector<tz::Point> cells;
            units_[selected_].route.empty() && level_.paths().get_reached_path(goal, cells))
            units_[selected_].route.assign(cells.begin(), cells.end());
    }

    void update() {
        if (Unit& unit = units_[selected_]; !unit.route.empty()) {
            const tz::Vec2 remaining =
                level_.paths().get_position(unit.route.front(), unit.query) - unit.position;
            unit.position += remaining / std::max(1.0, length(remaining) / 3);
            if (length(remaining) <= 3) {
                unit.cell = unit.route.front();
                unit.route.pop_front();
            }
        }
        for (std::size_t i = 0; i < units_.size(); ++i)
            level_.paths().compute_field_of_view(units_[i].cell, sight_radius, views_[i]);
        display_.reveal(views_);
    }

    void draw(tz::DrawList& list, tz::Point hovered) {
        display_.draw(list, camera_.view());
        if (units_[selected_].route.empty())
            for (const tz::ReachedCell& reached : compute_range())
                mark_cell(list, reached.cell, {255, 255, 255, 170});
        for (const tz::Point cell : level_.paths().get_footprint(hovered, units_[selected_].query))
            mark_cell(list, cell, {255, 200, 40});
        const auto make_sprite = [&](const Unit& unit, double scale) {
            return tz::Sprite{
                unit.position,
                {&image_,
                 {0, 0, 24, 32},
                 tz::Transform::scaling({scale, scale}) * tz::Transform::translation({-12, -29})}};
        };
        const std::array sprites{make_sprite(units_[0], 1), make_sprite(units_[1], 2)};
        tz::Scene::draw(list, {}, camera_.view(), {.sprites = sprites});
    }

private:
    void mark_cell(tz::DrawList& list, tz::Point cell, tz::Color color) const {
        const tz::Few<tz::Vec2> outline = tz::Grid(level_.map().layout).outline(cell);
        const std::span<tz::Vec2> points = list.make_points(outline.size());
        std::ranges::copy(outline, points.begin());
        list.add({tz::DrawOutline{points, color}, camera_.view().to_screen, camera_.viewport});
    }

    tz::Level level_;
    FoggedMap display_{level_.map()};
    tz::Camera camera_{example::screen};
    tz::ImageRef image_{ASSETS "tactics/unit.png"};
    std::array<Unit, 2> units_;
    std::array<tz::FieldOfView, 2> views_;
    std::size_t selected_ = 0;
};

} // namespace

int main(int argc, char** argv) {
    example::Window window("Tactics", {argc, argv, ASSETS "tactics/isometric.tmx"});
    std::array<Board, 2> boards{Board(window.options.map), Board(ASSETS "tactics/hexagonal.tmx")};
    std::size_t board_index = 0;

    for (tz::DrawList list; window.next_frame();) {
        board_index = window.pressed(SDL_SCANCODE_TAB) ? 1 - board_index : board_index;
        Board& board = boards[board_index];
        const bool is_scripted = window.options.unattended() && !board.compute_range().empty();
        const int phase = window.options.frames_shown % 120;
        if (is_scripted ? phase == 119 : window.pressed(SDL_SCANCODE_SPACE))
            board.select_next_unit();
        const tz::Point hovered =
            is_scripted ? board.compute_range().back().cell : board.get_cell_under(window.cursor());
        if (is_scripted ? phase == 0 : window.clicked())
            board.move_to(hovered);
        board.update();
        board.draw(list, hovered);
        window.present(
            list,
            std::format("Cell {}, {}    Click a marked cell to move, Space changes the unit, Tab the map",
                        hovered.x, hovered.y));
    }
}
