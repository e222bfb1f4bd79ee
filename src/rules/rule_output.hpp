#pragma once

#include "input_grid.hpp"
#include "transfer.hpp"

namespace tz::rules {

/// Whether an object is added where an equal one already exists.
enum class Duplicates { Add, Skip };

/// Writes the output of one rule map to a target.
class RuleOutput {
public:
    RuleOutput(const RuleMap& rules, Map& map, Duplicates duplicates, format::OperationBudget& budget);

    /// The `DeleteTiles` option.
    void erase_under_inputs(const IntRect& area);
    /// Makes subsequent writes to an input layer also update `inputs`.
    void attach_inputs(InputGrid& inputs);
    bool updates_inputs() const { return inputs_ != nullptr; }
    /// Returns null if the output is an object layer or does not exist yet.
    const TileLayer* find_tile_layer(std::size_t output) const;

    /// Clears the output footprints of the previous rule.
    void begin_rule();
    /// `choice` may be null. With `clip`, nothing is written outside those cells.
    void apply(const Rule& rule, const OutputChoice* choice, Point position, const IntRect* clip);

    /// Adds the non-empty created layers to the map, and appends their ids to `added`. Appends the names of
    /// the written tile layers to `touched`.
    void finish(std::vector<LayerId>& added, std::vector<std::string_view>& touched);
    /// The bounds of the applied output regions and the erased cells.
    IntRect written() const { return intersection(written_, writable_); }

private:
    struct Target {
        TargetLayer found;
        std::unique_ptr<Layer> created; ///< Created if the map has no such layer.
        std::optional<std::size_t> input;
        HashIndex footprint;
        bool touched = false;
    };

    Layer& get_or_create_layer(std::size_t output);
    bool overlaps(const OutputChoice& choice, Point position) const;
    void write(const Rule& rule, const OutputPart& part, Point position, const IntRect* clip);
    void copy_objects(const OutputPart& part, Vec2 displacement, const IntRect* clip);
    Vec2 get_displacement(const Rule& rule, Point position) const;
    void erase_objects_under(ObjectLayer& objects, const TileLayer& input, const IntRect& area) const;

    const RuleMap& rules_;
    Map& map_;
    Grid grid_;
    Duplicates duplicates_;
    IntRect writable_;
    bool wraps_;
    CellImporter imported_;
    std::vector<Target> targets_;
    std::vector<ObjectCopy> copies_;
    InputGrid* inputs_ = nullptr;
    format::OperationBudget& budget_;
    format::TemporaryCharge footprint_charge_;
    std::uint64_t footprint_cell_count_ = 0;
    IntRect written_;
};

} // namespace tz::rules
