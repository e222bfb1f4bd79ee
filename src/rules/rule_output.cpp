#include "rule_output.hpp"

namespace tz::rules {
namespace {

bool is_duplicate(const Object& a, const Object& b) {
    return a.position == b.position && a.size == b.size && a.shape == b.shape && a.points == b.points &&
           a.name == b.name && a.class_name == b.class_name && a.tile.id == b.tile.id;
}

/// Calls `visit(Point)` for each non-empty cell of `layer` in `area`.
template <class Visit>
void for_each_occupied_cell(const TileLayer& layer, const IntRect& area, Visit visit) {
    for_each_stored_part(layer, area, [&](const IntRect& part) {
        const Chunk& chunk = *layer.chunk(Chunk::of(part.position()));
        for_each_position(part, [&](Point cell) {
            if (!chunk.cells[Chunk::offset(cell)].empty())
                visit(cell);
        });
    });
}

/// Clears the cells of `area` in `target` that are non-empty in `mask`. The area lies within one chunk.
void erase_masked(TileLayer& target, const TileLayer& mask, const IntRect& area) {
    Chunk buffer;
    const std::span cells = std::span(buffer.cells).first(static_cast<std::size_t>(area.size().area()));
    target.read(area, cells);
    for_each_occupied_cell(mask, area, [&](Point cell) {
        cells[static_cast<std::size_t>((cell.y - area.y) * area.width + cell.x - area.x)] = {};
    });
    target.write(area, cells);
}

} // namespace

RuleOutput::RuleOutput(const RuleMap& rules, Map& map, Duplicates duplicates, format::OperationBudget& budget)
    : rules_(rules), map_(map), grid_(map.layout), duplicates_(duplicates),
      writable_(map.layout.valid_cells()),
      wraps_(rules.options.border == Border::Wrap && !map.layout.infinite), imported_(rules.palette, map),
      budget_(budget), footprint_charge_(budget) {
    targets_.reserve(rules.outputs.size());
    for (const OutputTarget& output : rules.outputs)
        targets_.push_back({find_target(map.layers, output.name, output.holds_objects)});
}

void RuleOutput::erase_objects_under(ObjectLayer& objects, const TileLayer& input,
                                     const IntRect& area) const {
    for (std::size_t i = objects.size(); i-- > 0;) {
        bool is_covered = false;
        for_each_occupied_cell(input, intersection(area, get_covered_cells(grid_, objects[i])),
                               [&](Point) { is_covered = true; });
        if (is_covered)
            objects.remove(i);
    }
}

void RuleOutput::erase_under_inputs(const IntRect& area) {
    // An input may also be an output, so every input is copied before the first erasure.
    std::vector<TileLayer> masks;
    for (const std::string& name : rules_.inputs) {
        const Layer* input = find_target(map_.layers, name, false).layer;
        if (!input)
            continue;
        TileLayer& mask = masks.emplace_back();
        for_each_stored_part(*input->tiles(), area, [&](const IntRect& part) {
            mask.write(Chunk::area(Chunk::of(part.position())),
                       input->tiles()->chunk(Chunk::of(part.position()))->cells);
        });
    }
    for (Target& target : targets_) {
        if (!target.found.layer)
            continue;
        TileLayer* tiles = target.found.layer->tiles();
        target.touched = target.touched || tiles;
        for (const TileLayer& mask : masks) {
            if (tiles)
                for_each_stored_part(mask, area,
                                     [&](const IntRect& part) { erase_masked(*tiles, mask, part); });
            else
                erase_objects_under(*target.found.layer->objects(), mask, area);
        }
    }
    written_ = united(written_, area);
}

const TileLayer* RuleOutput::find_tile_layer(std::size_t output) const {
    const Layer* layer = targets_[output].found.layer;
    return layer ? layer->tiles() : nullptr;
}

void RuleOutput::attach_inputs(InputGrid& inputs) {
    for (std::size_t i = 0; i < targets_.size(); ++i)
        if (const auto input = std::ranges::find(rules_.inputs, rules_.outputs[i].name);
            input != rules_.inputs.end()) {
            targets_[i].input = static_cast<std::size_t>(input - rules_.inputs.begin());
            inputs_ = &inputs;
        }
}

void RuleOutput::begin_rule() {
    footprint_cell_count_ = 0;
    for (Target& target : targets_)
        target.footprint = {};
}

void RuleOutput::apply(const Rule& rule, const OutputChoice* choice, Point position, const IntRect* clip) {
    if (rule.options.no_overlap &&
        (overlaps(rule.always, position) || (choice && overlaps(*choice, position))))
        return;
    for (const OutputChoice* applied : {&rule.always, choice})
        for (std::size_t i = 0; applied && i < applied->parts.size(); ++i)
            write(rule, applied->parts[i], position, clip);
    if (!copies_.empty())
        add_copies(map_, std::exchange(copies_, {}));
    if (!clip)
        written_ = united(written_, rule.output_box.moved(position));
}

bool RuleOutput::overlaps(const OutputChoice& choice, Point position) const {
    return std::ranges::any_of(choice.parts, [&](const OutputPart& part) {
        return std::ranges::any_of(part.cells, [&](const OutputCell& cell) {
            return targets_[part.output].footprint.find(to_hash_key(position + cell.offset)) !=
                   HashIndex::npos;
        });
    });
}

Layer& RuleOutput::get_or_create_layer(std::size_t output) {
    Target& target = targets_[output];
    if (!target.found.layer) {
        target.created = std::make_unique<Layer>(Layer{rules_.outputs[output].name});
        if (rules_.outputs[output].holds_objects)
            target.created->content = ObjectLayer{};
        target.found.layer = target.created.get();
    }
    return *target.found.layer;
}

void RuleOutput::write(const Rule& rule, const OutputPart& part, Point position, const IntRect* clip) {
    Target& target = targets_[part.output];
    if (rule.options.no_overlap) {
        constexpr std::uint64_t bytes_per_hash_entry = 64;
        footprint_cell_count_ += part.cells.size();
        if (!footprint_charge_.reserve(footprint_cell_count_ * bytes_per_hash_entry))
            return;
        for (const OutputCell& cell : part.cells)
            target.footprint.set(to_hash_key(position + cell.offset), 0);
    }
    if (target.found.locked && !rule.options.ignore_lock)
        return;

    Layer& layer = get_or_create_layer(part.output);
    for (const Property& property : part.properties)
        layer.properties.set(property.name, property.value);
    if (layer.objects())
        return copy_objects(part, get_displacement(rule, position), clip);
    for (const auto& [offset, cell, writes] : part.cells) {
        Point to = position + offset;
        if (wraps_)
            to = {floor_mod(to.x, writable_.width), floor_mod(to.y, writable_.height)};
        if (!writes || !writable_.contains(to) || (clip && !clip->contains(to)))
            continue;
        const std::size_t chunk_count = layer.tiles()->chunk_count();
        layer.tiles()->set(to, imported_(cell));
        if (layer.tiles()->chunk_count() > chunk_count && !budget_.charge(sizeof(Chunk)))
            return;
        if (layer.tiles()->chunk_count() < chunk_count)
            budget_.release(sizeof(Chunk));
        target.touched = true;
        if (wraps_)
            written_ = united(written_, {to.x, to.y, 1, 1});
        if (target.input)
            inputs_->set(*target.input, to, cell);
    }
}

Vec2 RuleOutput::get_displacement(const Rule& rule, Point position) const {
    if (grid_.is_staggered() && Grid(rules_.layout).is_staggered())
        return grid_.cell_to_object(to_vec2(position)) -
               Grid(rules_.layout).cell_to_object(to_vec2(rule.origin));
    return grid_.cell_to_object(to_vec2(position - rule.origin)) - grid_.cell_to_object({});
}

void RuleOutput::copy_objects(const OutputPart& part, Vec2 displacement, const IntRect* clip) {
    if (!budget_.charge(part.object_bytes))
        return;
    ObjectLayer& layer = *get_or_create_layer(part.output).objects();
    for (Object object : part.objects) {
        object.position += displacement;
        if (clip && intersection(*clip, get_covered_cells(grid_, object)).empty())
            continue;
        if (duplicates_ == Duplicates::Add || std::ranges::none_of(layer, [&](const Object& candidate) {
                return is_duplicate(candidate, object);
            }))
            copies_.push_back({std::move(object), &layer});
    }
}

void RuleOutput::finish(std::vector<LayerId>& added, std::vector<std::string_view>& touched) {
    for (std::size_t i = 0; i < targets_.size(); ++i) {
        if (targets_[i].touched)
            touched.push_back(rules_.outputs[i].name);
        Layer* created = targets_[i].created.get();
        if (created &&
            (created->tiles() ? created->tiles()->chunk_count() > 0 : !created->objects()->empty()))
            added.push_back(map_.add_layer(std::move(*created)).id);
    }
}

} // namespace tz::rules
