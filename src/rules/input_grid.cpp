#include "input_grid.hpp"

#include "transfer.hpp"

namespace tz::rules {
namespace {

constexpr int min_block_side = 64;

/// Returns the cells that `box` covers at any of `positions`.
IntRect get_swept_cells(const IntRect& positions, const IntRect& box) {
    return {positions.x + box.x, positions.y + box.y, positions.width + box.width - 1,
            positions.height + box.height - 1};
}

} // namespace

InputGrid::InputGrid(const RuleMap& rules, Map& map, const IntRect& positions, const IntRect& input_box,
                     format::OperationBudget& budget)
    : positions_(positions), input_box_(input_box), block_size_(positions.size()),
      border_{map.layout.valid_cells(), map.layout.infinite ? Border::Empty : rules.options.border},
      summaries_(rules.inputs.size(), get_tile_summary({})), charge_(budget) {
    const auto for_each_input = [&](auto visit) {
        for (std::size_t input = 0; input < rules.inputs.size(); ++input)
            if (const Layer* layer = find_target(map.layers, rules.inputs[input], false).layer)
                visit(input, *layer->tiles());
    };
    std::int64_t stored_cell_count = 0;
    for_each_input([&](std::size_t, const TileLayer& layer) {
        stored_cell_count = std::max(stored_cell_count, static_cast<std::int64_t>(layer.chunk_count()) *
                                                            Chunk::side * Chunk::side);
    });
    // A border mode that repeats cells makes distant positions depend on each other.
    if (border_.mode == Border::Empty &&
        positions.size().area() > 4 * (stored_cell_count + min_block_side * min_block_side)) {
        block_size_ = {std::max(min_block_side, input_box.width), std::max(min_block_side, input_box.height)};
        for_each_input([&](std::size_t, const TileLayer& layer) { add_blocks_near(layer, input_box); });
    } else {
        for_each_block(positions, [](InputWindow&) {});
    }
    RulePalette palette(rules, map);
    for_each_input([&](std::size_t input, const TileLayer& layer) {
        for (auto& [key, window] : blocks_)
            summaries_[input] |= window.load(input, layer, palette);
    });
}

InputGrid::BlockKey InputGrid::get_key(Point position) const {
    return {(position.y - positions_.y) / block_size_.height,
            (position.x - positions_.x) / block_size_.width};
}

IntRect InputGrid::get_block_positions(BlockKey key) const {
    return intersection(positions_, {positions_.x + key.second * block_size_.width,
                                     positions_.y + key.first * block_size_.height, block_size_.width,
                                     block_size_.height});
}

template <class Visit>
void InputGrid::for_each_block(const IntRect& positions, Visit visit) {
    const IntRect clipped = intersection(positions, positions_);
    if (clipped.empty())
        return;
    const BlockKey first = get_key(clipped.position());
    const BlockKey last = get_key({clipped.right() - 1, clipped.bottom() - 1});
    for_each_position(
        IntRect::from_edges(first.second, first.first, last.second + 1, last.first + 1), [&](Point block) {
            const BlockKey key{block.y, block.x};
            if (const auto found = blocks_.find(key); found != blocks_.end())
                return visit(found->second);
            const IntRect cells = get_swept_cells(get_block_positions(key), input_box_);
            // Four bytes per cell and one for its share of the summaries. The clamp prevents overflow.
            byte_count_ += std::min(static_cast<std::uint64_t>(cells.size().area()), std::uint64_t{1} << 36) *
                           5 * summaries_.size();
            if (charge_.reserve(byte_count_))
                visit(blocks_.try_emplace(key, cells, summaries_.size(), border_).first->second);
        });
}

int InputGrid::find_row(int y, Coverage coverage) const {
    if (coverage == Coverage::AllBlocks || !is_sparse() || y >= positions_.bottom())
        return y;
    const auto found = blocks_.lower_bound(get_key({positions_.x, y}));
    return found == blocks_.end() ? positions_.bottom() : std::max(y, get_block_positions(found->first).y);
}

IntRect InputGrid::find_block(Point from, Coverage coverage) const {
    if (!positions_.contains(from))
        return {};
    if (!is_sparse())
        return positions_;
    const BlockKey key = get_key(from);
    if (coverage == Coverage::AllBlocks)
        return get_block_positions(key);
    const auto found = blocks_.lower_bound(key);
    return found != blocks_.end() && found->first.first == key.first ? get_block_positions(found->first)
                                                                     : IntRect{};
}

const InputWindow* InputGrid::find_window(Point position) const {
    const auto found = is_sparse() ? blocks_.find(get_key(position)) : blocks_.begin();
    return found == blocks_.end() ? nullptr : &found->second;
}

void InputGrid::add_blocks_near(const TileLayer& layer, const IntRect& box) {
    for_each_stored_part(layer, get_swept_cells(positions_, box), [&](const IntRect& part) {
        for_each_block(get_overlapping_positions(part, box), [](InputWindow&) {});
    });
}

void InputGrid::set(std::size_t input, Point position, Cell cell) {
    summaries_[input] |= get_tile_summary(cell);
    const auto set_in = [&](InputWindow& window) { window.set(input, position, cell); };
    if (is_sparse())
        for_each_block(get_overlapping_positions({position.x, position.y, 1, 1}, input_box_), set_in);
    else
        set_in(blocks_.begin()->second);
}

} // namespace tz::rules
