#include "input_window.hpp"

#include "transfer.hpp"

namespace tz::rules {
namespace {

/// The coordinates in [`low`, `high`) that the border mode maps to the coordinate `at` of an axis of length
/// `size`.
struct AliasRange {
    int first;
    int end;
    int step;
};

AliasRange get_aliases(int at, int size, int low, int high, Border border) {
    if (border == Border::Wrap)
        return {low + floor_mod(at - low, size), high, size};
    const bool overflows = border == Border::Overflow;
    return {overflows && at == 0 ? low : std::max(at, low),
            overflows && at == size - 1 ? high : std::min(at + 1, high), 1};
}

} // namespace

TargetLayer find_target(std::vector<Layer>& layers, std::string_view name, bool holds_objects) {
    for (Layer& layer : layers) {
        if (layer.name == name && (holds_objects ? layer.objects() != nullptr : layer.tiles() != nullptr))
            return {&layer, layer.locked};
        if (GroupLayer* group = layer.group())
            if (const TargetLayer inner = find_target(group->layers, name, holds_objects); inner.layer)
                return {inner.layer, inner.locked || layer.locked};
    }
    return {};
}

RulePalette::RulePalette(const RuleMap& rules, const Map& map)
    : rules_(rules), map_(map), cache_(map.palette().size(), unresolved) {
    cache_[0] = 0;
    for (const auto& tileset : rules.tilesets)
        tilesets_.push_back(find_matching_tileset(map, tileset).get());
}

std::uint32_t RulePalette::find_index(const TileRef& tile) const {
    const auto tileset =
        static_cast<std::size_t>(std::ranges::find(tilesets_, tile.tileset.get()) - tilesets_.begin());
    const std::uint32_t index = rules_.palette_index.find(RuleMap::palette_key(tileset, tile.id));
    return index == HashIndex::npos ? static_cast<std::uint32_t>(rules_.palette.size()) : index;
}

InputWindow::InputWindow(const IntRect& area, std::size_t input_count, const MapBorder& border)
    : area_(area), valid_cells_(border.valid_cells), border_(border.mode),
      layer_size_(static_cast<std::size_t>(area.size().area())), run_count_(layer_size_ / run_length + 2),
      cells_(layer_size_ * input_count + run_length),
      run_summaries_(run_count_ * input_count, get_tile_summary({})) {}

TileSummary InputWindow::load(std::size_t input, const TileLayer& layer, RulePalette& to_rule_cell) {
    const std::span<Cell> cells = std::span(cells_).subspan(input * layer_size_, layer_size_);
    read(layer, cells);
    TileSummary total = 0;
    for (std::size_t start = 0; start < cells.size(); start += run_length) {
        TileSummary run = 0;
        for (std::size_t i = start; i < std::min(start + run_length, cells.size()); ++i)
            run |= get_tile_summary(cells[i] = to_rule_cell(cells[i]));
        run_summaries_[input * run_count_ + start / run_length] = run;
        total |= run;
    }
    return total;
}

void InputWindow::read(const TileLayer& layer, std::span<Cell> cells) const {
    layer.read(area_, cells);
    const auto get_border_cell = [&](Point p) {
        if (border_ == Border::Wrap)
            return layer.at({floor_mod(p.x, valid_cells_.width), floor_mod(p.y, valid_cells_.height)});
        if (border_ == Border::Overflow)
            return layer.at(
                {std::clamp(p.x, 0, valid_cells_.width - 1), std::clamp(p.y, 0, valid_cells_.height - 1)});
        return Cell{};
    };
    for (int y = area_.y; y < area_.bottom(); ++y)
        for (int x = area_.x; x < area_.right(); ++x) {
            if (valid_cells_.contains({x, y}))
                x = valid_cells_.right() - 1;
            else
                cells[get_index({x, y})] = get_border_cell({x, y});
        }
}

void InputWindow::set(std::size_t input, Point position, Cell cell) {
    const AliasRange columns = get_aliases(position.x, valid_cells_.width, area_.x, area_.right(), border_);
    const AliasRange rows = get_aliases(position.y, valid_cells_.height, area_.y, area_.bottom(), border_);
    for (int y = rows.first; y < rows.end; y += rows.step)
        for (int x = columns.first; x < columns.end; x += columns.step) {
            cells_[input * layer_size_ + get_index({x, y})] = cell;
            run_summaries_[input * run_count_ + get_index({x, y}) / run_length] |= get_tile_summary(cell);
        }
}

} // namespace tz::rules
