#include "rule_layers.hpp"
#include "rule_regions.hpp"
#include "transfer.hpp"

#include "model/interface/formatters.hpp"
#include "model/interface/tileset_identity.hpp"

#include <terrazzo/model/property_view.hpp>

#include <bit>

namespace tz::rules {
namespace {

constexpr std::int64_t max_object_cells = 1 << 20;

enum class MatchType { Negate, Ignore, NonEmpty, Empty, Other, Tile, Blank };

/// The constraints that the layers of one index impose on one cell of one target layer.
struct CellConstraints {
    std::vector<CellPattern> allowed;
    std::vector<CellPattern> forbidden;
    bool ignores = false;
};

using InputLayers = std::vector<const InputLayer*>;

std::uint64_t estimate_bytes(const Properties& properties);

std::uint64_t estimate_bytes(const Value& value) {
    std::uint64_t byte_count = sizeof(Property) + value.custom_type.size();
    if (const auto* text = value.get_if<std::string>())
        byte_count += text->size();
    else if (const auto* file = value.get_if<FilePath>())
        byte_count += file->path.size();
    else if (const auto* members = value.get_if<Properties>())
        byte_count += estimate_bytes(*members);
    else if (const auto* items = value.get_if<ValueList>())
        for (const Value& item : *items)
            byte_count += estimate_bytes(item);
    return byte_count;
}

std::uint64_t estimate_bytes(const Properties& properties) {
    std::uint64_t byte_count = 0;
    for (const Property& property : properties)
        byte_count += property.name.size() + estimate_bytes(property.value);
    return byte_count;
}

/// Includes the spare capacity of the layer's vector.
std::uint64_t estimate_bytes(const Object& object) {
    return 2 * sizeof object + object.name.size() + object.class_name.size() +
           object.points.size() * sizeof(Vec2) + estimate_bytes(object.properties);
}

/// Converts the cells of a rule to offsets from its origin.
struct OffsetMapping {
    Point origin;
    /// Added to the cells whose row or column, along the stagger axis, has the other parity than `origin`.
    Point stagger_correction;

    Point operator()(Point cell) const {
        const Point offset = cell - origin;
        const bool is_odd = ((stagger_correction.x != 0 ? offset.y : offset.x) & 1) != 0;
        return is_odd ? offset + stagger_correction : offset;
    }

    IntRect get_bounds(std::vector<Point> cells) const {
        std::ranges::transform(cells, cells.begin(), *this);
        return compute_bounds(cells);
    }
};

class RuleCompiler {
public:
    RuleCompiler(const Map& map, const RuleLayers& layers, RuleMap& compiled,
                 std::vector<Diagnostic>& warnings, format::OperationBudget& budget)
        : map_(map), grid_(map.layout), layers_(layers), compiled_(compiled), warnings_(warnings),
          budget_(budget) {
        for (const TileRef& tile : map.palette())
            classified_cells_.push_back({get_match_type(tile), intern(tile)});
        for (const InputLayer& layer : layers.inputs)
            find_or_append(input_indexes_, layer.index);
        for (const OutputLayer& layer : layers.outputs)
            find_or_append(output_indexes_, layer.index);
    }

    std::optional<Diagnostic> compile() {
        check_atlas_sizes();
        RuleCells cells(budget_);
        mark_inputs(cells);
        if (auto error = mark_outputs(cells))
            return error;
        for (const RuleRegion& region : cells.take_components())
            if (charge(2 * sizeof(Rule)))
                add_rule(region);
        if (budget_.is_exhausted())
            return make_error(ErrorCode::LimitExceeded, budget_.format_memory_error(), {map_.path});
        return std::nullopt;
    }

private:
    struct ClassifiedCell {
        MatchType type;
        Cell cell; ///< In the compiled palette.
    };

    MatchType get_match_type(const TileRef& tile) const {
        if (!tile || !tile.tileset->contains(tile.id))
            return MatchType::Blank;
        constexpr std::array<std::string_view, 5> names{"Negate", "Ignore", "NonEmpty", "Empty", "Other"};
        const auto name = properties_of(tile, map_.project.get()).get_or<std::string>("MatchType", {});
        return static_cast<MatchType>(std::ranges::find(names, name) - names.begin());
    }

    Cell intern(const TileRef& tile) {
        if (!tile)
            return {};
        auto& tilesets = compiled_.tilesets;
        const auto match = std::ranges::find_if(tilesets, [&](const auto& candidate) {
            return model::is_same_tileset(*tile.tileset, *candidate, model::TilesetMatch::Content);
        });
        const std::size_t tileset = find_or_append(tilesets, match == tilesets.end() ? tile.tileset : *match);
        const std::uint64_t key = RuleMap::palette_key(tileset, tile.id);
        if (compiled_.palette_index.find(key) == HashIndex::npos) {
            compiled_.palette_index.set(key, static_cast<std::uint32_t>(compiled_.palette.size()));
            compiled_.palette.push_back({tilesets[tileset], tile.id});
        }
        return {compiled_.palette_index.find(key), Flips::None};
    }

    ClassifiedCell classify_cell(const Layer& layer, Point position) const {
        const Cell cell = layer.tiles()->at(position);
        return {classified_cells_[cell.index()].type,
                classified_cells_[cell.index()].cell.with_flips(cell.flips())};
    }

    bool charge(std::uint64_t byte_count) {
        compiled_.byte_count += byte_count;
        return budget_.charge(byte_count);
    }

    void warn(Point cell, std::string message, ErrorCode code = ErrorCode::InvalidValue) {
        if (charge(2 * sizeof(Diagnostic) + message.size() + map_.path.size()))
            warnings_.push_back(
                make_warning(code, std::move(message), {map_.path, 0, std::format("rule at {}", cell)}));
    }

    /// A tile's id depends on the number of columns, so after a change the rules name different tiles.
    void check_atlas_sizes() {
        for (const auto& tileset : map_.tilesets()) {
            const ImageRef& image = tileset->image;
            const Tileset saved{.tile_size = tileset->tile_size,
                                .image = {.size = image.declared_size},
                                .spacing = tileset->spacing,
                                .margin = tileset->margin};
            if (!image.size.empty() && !image.declared_size.empty() &&
                saved.atlas_size().width != tileset->atlas_size().width)
                warnings_.push_back(make_warning(
                    ErrorCode::InvalidValue,
                    std::format(
                        "the image {} has changed from {} to {} columns since the tileset was saved, so the "
                        "rules may use the wrong tiles; open the rule map in Tiled and adjust its tiles",
                        quote_text(image.path), saved.atlas_size().width, tileset->atlas_size().width),
                    {map_.path, 0, "tileset " + quote_text(tileset->name)}));
        }
    }

    void mark_inputs(RuleCells& cells) const {
        cells.mark(layers_.regions, RuleCells::Input);
        cells.mark(layers_.input_regions, RuleCells::Input);
        for (const InputLayer& input : layers_.inputs)
            cells.mark(layers_.legacy() ? nullptr : input.layer, RuleCells::Input);
    }

    std::optional<Diagnostic> mark_outputs(RuleCells& cells) const {
        cells.mark(layers_.regions, RuleCells::Output);
        cells.mark(layers_.output_regions, RuleCells::Output);
        if (layers_.regions || layers_.output_regions)
            return std::nullopt;
        for (const OutputLayer& output : layers_.outputs) {
            cells.mark(output.layer, RuleCells::Output);
            if (!output.layer->objects())
                continue;
            for (const Object& object : *output.layer->objects()) {
                const IntRect covered =
                    intersection(get_covered_cells(grid_, object), IntRect{}.grown(TileLayer::max_cell));
                if (covered.size().area() > max_object_cells)
                    return make_error(ErrorCode::LimitExceeded,
                                      std::format("object {} covers {} cells, which exceeds the limit of {}",
                                                  object.id, covered.size(), max_object_cells),
                                      {map_.path, 0, format_location(*output.layer)});
                if (!budget_.is_exhausted())
                    cells.mark(covered, RuleCells::Output);
            }
        }
        return std::nullopt;
    }

    void add_rule(const RuleRegion& region) {
        if (region.input.empty() || region.output.empty())
            return warn(region.box.position(),
                        region.input.empty() ? "the rule has no input" : "the rule has no output");
        const Point origin = compute_bounds(region.input).position();
        const RuleOptions options = layers_.get_rule_options(region.box, compiled_.options.rule_defaults);
        if (options.disabled)
            return;
        check_tiles_exist(region);
        Rule rule = compile_rule(region, options, {origin});
        if (rule.alternatives.empty())
            return warn(region.box.position(), "the rule can never match");
        // With an even modulus the author has chosen one parity, and has drawn the rule in plain coordinates.
        const bool staggers_rows = map_.layout.stagger_axis == StaggerAxis::Y;
        if (grid_.is_staggered() && (staggers_rows ? options.modulus.y : options.modulus.x) % 2 != 0) {
            const int correction = grid_.is_shifted(origin) ? -1 : 1;
            rule.other_parity = std::make_shared<Rule>(compile_rule(
                region, options, {origin, staggers_rows ? Point{correction, 0} : Point{0, correction}}));
        }
        compiled_.rules.push_back(std::move(rule));
    }

    Rule compile_rule(const RuleRegion& region, const RuleOptions& options, const OffsetMapping& to_offset) {
        Rule rule{to_offset.origin, to_offset.get_bounds(region.input), to_offset.get_bounds(region.output),
                  options};
        for (const std::string& index : input_indexes_)
            if (auto conditions = compile_conditions(index, region, to_offset))
                rule.alternatives.push_back(std::move(*conditions));
        for (const std::string& index : output_indexes_) {
            OutputChoice choice = compile_choice(index, region, to_offset);
            if (index.empty() && !layers_.legacy())
                rule.always = std::move(choice);
            else if (choice.weight > 0 && (layers_.legacy() || !choice.parts.empty()) &&
                     charge(2 * sizeof choice))
                rule.choices.push_back(std::move(choice));
        }
        return rule;
    }

    void check_tiles_exist(const RuleRegion& region) {
        const auto check = [&](const Layer& layer, const std::vector<Point>& cells) {
            const auto missing = [&](Point cell) {
                const ClassifiedCell classified = classify_cell(layer, cell);
                return classified.type == MatchType::Blank && !classified.cell.empty();
            };
            if (layer.tiles() && std::ranges::any_of(cells, missing))
                warn(region.box.position(),
                     format_location(layer) + " uses a tile that does not exist; its image may be missing",
                     ErrorCode::NotFound);
        };
        for (const InputLayer& input : layers_.inputs)
            check(*input.layer, region.input);
        for (const OutputLayer& output : layers_.outputs)
            check(*output.layer, region.output);
    }

    /// Returns the tiles that the `Other` special tile excludes.
    std::vector<CellPattern> list_used_tiles(const InputLayers& layers, const RuleRegion& region) const {
        std::vector<CellPattern> used;
        for (const InputLayer* input : layers)
            for (const Point position : region.input) {
                const auto [type, cell] = classify_cell(*input->layer, position);
                if (!input->negated && (type == MatchType::Tile || type == MatchType::Empty))
                    find_or_append(used, type == MatchType::Tile ? CellPattern{cell, input->ignored}
                                                                 : CellPattern{});
            }
        return used;
    }

    CellConstraints get_constraints_at(Point position, const InputLayers& layers,
                                       const std::vector<CellPattern>& used) const {
        CellConstraints constraints;
        bool negate = false;
        for (const InputLayer* input : layers) {
            auto& same_sense = input->negated ? constraints.forbidden : constraints.allowed;
            auto& opposite = input->negated ? constraints.allowed : constraints.forbidden;
            const auto [type, cell] = classify_cell(*input->layer, position);
            switch (type == MatchType::Blank && input->auto_empty ? MatchType::Empty : type) {
            case MatchType::Tile: find_or_append(same_sense, {cell, input->ignored}); break;
            case MatchType::Empty: find_or_append(same_sense, {}); break;
            case MatchType::NonEmpty: find_or_append(opposite, {}); break;
            case MatchType::Other: opposite.insert(opposite.end(), used.begin(), used.end()); break;
            case MatchType::Negate: negate = true; break;
            case MatchType::Ignore: constraints.ignores = true; break;
            case MatchType::Blank: break;
            }
        }
        if (layers_.legacy() && constraints.allowed.empty() &&
            std::ranges::none_of(layers, &InputLayer::negated)) {
            constraints.forbidden.insert(constraints.forbidden.end(), used.begin(), used.end());
            find_or_append(constraints.forbidden, {});
        }
        if (negate)
            std::swap(constraints.allowed, constraints.forbidden);
        return constraints;
    }

    static Condition make_condition(CellConstraints constraints, std::size_t input, Point offset) {
        if (constraints.allowed.empty())
            return {input, offset, std::move(constraints.forbidden), true, ~TileSummary{0}};
        for (const CellPattern pattern : constraints.forbidden)
            std::erase(constraints.allowed, pattern);
        Condition condition{input, offset, std::move(constraints.allowed)};
        for (const CellPattern pattern : condition.patterns)
            condition.required |= get_tile_summary(pattern.cell);
        return condition;
    }

    /// Returns empty if the index cannot match.
    std::optional<std::vector<Condition>>
    compile_conditions(const std::string& index, const RuleRegion& region, const OffsetMapping& to_offset) {
        std::vector<Condition> conditions;
        bool ignores = false;
        for (std::size_t input = 0; input < compiled_.inputs.size(); ++input) {
            InputLayers layers;
            for (const InputLayer& layer : layers_.inputs)
                if (layer.index == index && layer.input == input)
                    layers.push_back(&layer);
            if (layers.empty())
                continue;
            const std::vector<CellPattern> used = list_used_tiles(layers, region);
            for (const Point position : region.input) {
                CellConstraints constraints = get_constraints_at(position, layers, used);
                ignores |= constraints.ignores;
                const std::size_t pattern_count = constraints.allowed.size() + constraints.forbidden.size();
                if (pattern_count > 0 &&
                    charge(2 * sizeof(Condition) + 2 * pattern_count * sizeof(CellPattern)))
                    conditions.push_back(make_condition(std::move(constraints), input, to_offset(position)));
            }
        }
        // The most selective conditions come first, because they fail earliest.
        std::ranges::sort(conditions, {}, [](const Condition& c) { return std::popcount(c.required); });
        if (conditions.empty() ? !ignores : conditions.front().required == 0)
            return std::nullopt;
        return conditions;
    }

    OutputChoice compile_choice(const std::string& index, const RuleRegion& region,
                                const OffsetMapping& to_offset) {
        OutputChoice choice;
        for (const OutputLayer& output : layers_.outputs) {
            if (output.index != index || budget_.is_exhausted())
                continue;
            choice.weight = output.weight.value_or(choice.weight);
            OutputPart part = compile_part(output, region, to_offset);
            if ((!part.cells.empty() || !part.objects.empty()) &&
                charge(2 * sizeof part + 2 * part.cells.size() * sizeof(OutputCell) + part.object_bytes +
                       estimate_bytes(part.properties)))
                choice.parts.push_back(std::move(part));
        }
        return choice;
    }

    OutputPart compile_part(const OutputLayer& output, const RuleRegion& region,
                            const OffsetMapping& to_offset) const {
        OutputPart part{.output = output.output, .properties = output.properties};
        if (output.layer->tiles()) {
            for (const Point position : region.output)
                if (const auto [type, cell] = classify_cell(*output.layer, position); !cell.empty())
                    part.cells.push_back({to_offset(position), type == MatchType::Tile ? cell : Cell{},
                                          type == MatchType::Tile || type == MatchType::Empty});
            return part;
        }
        for (const Object& object : *output.layer->objects()) {
            const IntRect covered = get_covered_cells(grid_, object);
            const std::size_t before = part.cells.size();
            for (const Point position : region.output)
                if (covered.contains(position))
                    part.cells.push_back({to_offset(position), {}, false});
            if (part.cells.size() == before)
                continue;
            part.objects.push_back(object);
            part.object_bytes += estimate_bytes(object);
        }
        return part;
    }

    const Map& map_;
    Grid grid_;
    const RuleLayers& layers_;
    RuleMap& compiled_;
    std::vector<Diagnostic>& warnings_;
    format::OperationBudget& budget_;
    std::vector<ClassifiedCell> classified_cells_; ///< By the rule map's palette.
    std::vector<std::string> input_indexes_;
    std::vector<std::string> output_indexes_;
};

} // namespace

Result<RuleMap> compile_rule_map(const Map& map, format::OperationBudget& budget) {
    RuleMap compiled{.layout = map.layout};
    return read_rule_layers(map, compiled).and_then([&](const RuleLayers& layers) -> Result<RuleMap> {
        std::vector<Diagnostic> warnings;
        if (auto error = RuleCompiler(map, layers, compiled, warnings, budget).compile())
            return {std::move(*error), std::move(warnings)};
        return {std::move(compiled), std::move(warnings)};
    });
}

} // namespace tz::rules
