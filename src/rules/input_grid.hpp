#pragma once

#include "input_window.hpp"

#include <map>

namespace tz::rules {

/// The positions at which a rule is matched.
enum class Coverage {
    StoredBlocks,
    /// Also the blocks that are not stored, where the rule is assumed to match.
    AllBlocks,
};

/// The input of one rule map, for a rectangle of positions. The rectangle is divided into blocks, and a block
/// has an `InputWindow` only if a rule could read a tile from it. A small or densely filled rectangle is one
/// block.
class InputGrid {
public:
    /// `input_box` contains the input of every rule, relative to its position. If `budget` is exhausted,
    /// blocks are missing.
    InputGrid(const RuleMap& rules, Map& map, const IntRect& positions, const IntRect& input_box,
              format::OperationBudget& budget);

    bool is_sparse() const { return block_size_ != positions_.size(); }
    /// Returns false if the conditions cannot hold anywhere.
    bool may_match(const std::vector<Condition>& conditions) const {
        return std::ranges::all_of(conditions,
                                   [&](const Condition& c) { return c.required & summaries_[c.input]; });
    }
    /// Returns the first row at or after `y` that intersects a covered block, or else the end of the
    /// positions.
    int find_row(int y, Coverage coverage) const;
    /// Returns the positions of the first covered block that is in the row of `from` and ends after it; or
    /// empty.
    IntRect find_block(Point from, Coverage coverage) const;
    /// Returns null if the block of `position` is not stored, which means that all its input is empty.
    const InputWindow* find_window(Point position) const;

    /// Stores every block that has a position at which `box` overlaps a chunk of `layer`.
    void add_blocks_near(const TileLayer& layer, const IntRect& box);
    /// Records a write to the map. `cell` is in the rule map's palette.
    void set(std::size_t input, Point position, Cell cell);

private:
    using BlockKey = std::pair<int, int>; ///< The block's row and column.

    BlockKey get_key(Point position) const;
    IntRect get_block_positions(BlockKey key) const;
    /// Calls `visit(InputWindow&)` for each block that overlaps `positions`, and stores those that are
    /// missing.
    template <class Visit>
    void for_each_block(const IntRect& positions, Visit visit);

    IntRect positions_;
    IntRect input_box_;
    Size block_size_;
    MapBorder border_;
    std::vector<TileSummary> summaries_; ///< For each input, over all blocks.
    std::map<BlockKey, InputWindow> blocks_;
    std::uint64_t byte_count_ = 0;
    format::TemporaryCharge charge_;
};

} // namespace tz::rules
