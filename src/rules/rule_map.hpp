#pragma once

/// The compiled form of a rule map.

#include "format/interface/operation_budget.hpp"

#include <terrazzo/model/map.hpp>
#include <terrazzo/model/result.hpp>

namespace tz::rules {

/// A Bloom filter of tiles, with one bit per tile. A clear bit proves that the tile is absent.
using TileSummary = std::uint64_t;

constexpr TileSummary get_tile_summary(Cell cell) {
    return TileSummary{1} << (cell.index() % 64);
}

struct CellPattern {
    Cell cell;
    Flips ignored = Flips::None;

    friend bool operator==(CellPattern, CellPattern) = default;
};

/// A rule's constraint on one cell of one layer.
struct Condition {
    std::size_t input = 0; ///< Into `RuleMap::inputs`.
    Point offset;          ///< From the rule's origin.
    std::vector<CellPattern> patterns;
    bool forbids = false;     ///< The cell must match none of the patterns, rather than one.
    TileSummary required = 0; ///< The cell must be one of these.
};

struct OutputCell {
    Point offset;
    Cell cell;
    bool writes = true; ///< False for a special tile that only counts toward overlap.
};

/// The part of one rule's output that is on one layer.
struct OutputPart {
    std::size_t output = 0; ///< Into `RuleMap::outputs`.
    std::vector<OutputCell> cells;
    std::vector<Object> objects;
    Properties properties;
    std::uint64_t object_bytes = 0; ///< The memory for one copy of `objects`.
};

struct OutputChoice {
    std::vector<OutputPart> parts;
    double weight = 1;
};

struct RuleOptions {
    Point modulus{1, 1};
    Point phase;
    double probability = 1;
    bool disabled = false;
    bool no_overlap = false;
    bool ignore_lock = false;
};

struct Rule {
    Point origin;       ///< In the rule map.
    IntRect input_box;  ///< Relative to the origin.
    IntRect output_box; ///< Relative to the origin.
    RuleOptions options;
    std::vector<std::vector<Condition>> alternatives; ///< The rule matches if all of any one hold.
    OutputChoice always;
    std::vector<OutputChoice> choices;
    /// On a staggered grid, offsets depend on whether the origin's row or column is shifted. This is the same
    /// pattern for positions whose parity differs from that of `origin`; null on other grids.
    std::shared_ptr<const Rule> other_parity;
};

enum class Border { Empty, Overflow, Wrap };

struct RuleMapOptions {
    bool delete_tiles = false;
    bool match_outside = false;
    bool match_in_order = false;
    Border border = Border::Empty;
    int radius = 0;
    RuleOptions rule_defaults;
};

struct OutputTarget {
    std::string name;
    bool holds_objects = false;

    friend bool operator==(const OutputTarget&, const OutputTarget&) = default;
};

struct RuleMap {
    Layout layout;
    std::uint64_t byte_count = 0; ///< The memory of `rules`.
    RuleMapOptions options;
    std::vector<std::string> inputs;
    std::vector<OutputTarget> outputs;
    std::vector<Rule> rules;

    /// The tiles that the rules' cells refer to, found by `palette_key`.
    std::deque<TileRef> palette{1};
    std::vector<std::shared_ptr<const Tileset>> tilesets;
    HashIndex palette_index;

    static std::uint64_t palette_key(std::size_t tileset, TileId id) {
        return std::uint64_t{tileset} << 32 | id;
    }
};

Result<RuleMap> compile_rule_map(const Map& map, format::OperationBudget& budget);

} // namespace tz::rules
