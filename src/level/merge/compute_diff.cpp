#include "level/merge/field_diff.hpp"
#include "level/merge/reference_encoder.hpp"

namespace tz::level {
namespace {

constexpr std::size_t not_a_sibling = SIZE_MAX;
/// A moved item finds its position as long as a later version keeps one of so many siblings below it.
constexpr std::size_t max_predecessor_count = 8;

/// Takes each item's index among the same siblings in the unedited map. Returns which items kept their
/// relative order: a longest increasing subsequence, so that as few as possible count as moved.
std::vector<bool> find_unmoved_items(const std::vector<std::size_t>& base_indices) {
    std::vector<std::size_t> last_item_by_length;
    std::vector<std::size_t> predecessors(base_indices.size(), not_a_sibling);
    for (std::size_t i = 0; i < base_indices.size(); ++i) {
        if (base_indices[i] == not_a_sibling)
            continue;
        const auto position = std::ranges::lower_bound(last_item_by_length, base_indices[i], {},
                                                       [&](std::size_t item) { return base_indices[item]; });
        if (position != last_item_by_length.begin())
            predecessors[i] = position[-1];
        if (position == last_item_by_length.end())
            last_item_by_length.push_back(i);
        else
            *position = i;
    }
    std::vector<bool> is_unmoved(base_indices.size());
    if (!last_item_by_length.empty())
        for (std::size_t i = last_item_by_length.back(); i != not_a_sibling; i = predecessors[i])
            is_unmoved[i] = true;
    return is_unmoved;
}

/// Calls `visit(item, insertion)` for each of `siblings`. The insertion is empty for an item that has not
/// moved.
template <class Siblings, class GetBaseIndex, class Visit>
void for_each_sibling(const Siblings& siblings, LayerId parent, GetBaseIndex get_base_index, Visit visit) {
    using Id = decltype(siblings.begin()->id);
    std::vector<std::size_t> base_indices;
    base_indices.reserve(siblings.size());
    for (const auto& item : siblings)
        base_indices.push_back(get_base_index(item));
    const std::vector<bool> is_unmoved = find_unmoved_items(base_indices);
    // Items above the last unmoved one stay on top, even of items that a later version appends.
    const auto first_on_top = is_unmoved.rend() - std::find(is_unmoved.rbegin(), is_unmoved.rend(), true);
    std::vector<Id> ids;
    ids.reserve(siblings.size());
    for (const auto& item : siblings) {
        const std::size_t index = ids.size();
        std::optional<Insertion<Id>> insertion;
        if (!is_unmoved[index])
            insertion = {.parent = parent, .changes_parent = base_indices[index] == not_a_sibling};
        if (insertion && std::cmp_less(index, first_on_top)) {
            const std::size_t predecessor_count = std::min(index, max_predecessor_count);
            insertion->predecessors.assign(ids.rbegin(),
                                           ids.rbegin() + static_cast<std::ptrdiff_t>(predecessor_count));
            insertion->index = static_cast<int>(index - predecessor_count);
        }
        visit(item, insertion);
        ids.push_back(item.id);
    }
}

class DiffBuilder {
public:
    DiffBuilder(const Map& base, const Map& edited, MapDiff& diff, const FindOriginalTileset& find_original)
        : base_(base), edited_(edited), diff_(diff), references_(base, edited, diff, find_original),
          has_same_palette_(std::ranges::mismatch(base.palette(), edited.palette()).in1 ==
                            base.palette().end()) {}

    void build() {
        diff_.patches = diff_fields(base_, edited_, references_);
        diff_layers(base_.layers, edited_.layers, LayerId::None);
        for_each_layer(base_.layers, [&](const Layer& layer, const LayerStyle&) {
            if (!find_counterpart(layer, edited_))
                diff_.removed_layers.push_back(layer.id);
        });
        for_each_object(base_, [&](const Object& object, const Layer&) {
            if (!edited_.find_object(object.id))
                diff_.removed_objects.push_back(object.id);
        });
    }

private:
    static const Layer* find_counterpart(const Layer& layer, const Map& map) {
        const Layer* found = map.find_layer(layer.id);
        return found && get_layer_kind(*found) == get_layer_kind(layer) ? found : nullptr;
    }

    void diff_layers(const std::vector<Layer>& base_siblings, const std::vector<Layer>& siblings,
                     LayerId parent) {
        const auto get_base_index = [&](const Layer& layer) {
            for (std::size_t i = 0; i < base_siblings.size(); ++i)
                if (base_siblings[i].id == layer.id &&
                    get_layer_kind(base_siblings[i]) == get_layer_kind(layer))
                    return i;
            return not_a_sibling;
        };
        for_each_sibling(siblings, parent, get_base_index, [&](const Layer& layer, const auto& insertion) {
            const Layer* base = find_counterpart(layer, base_);
            const LayerDiff layer_diff{layer.id, layer.name, get_layer_kind(layer), !base, insertion};
            if (base)
                diff_layer(*base, layer, layer_diff);
            else
                diff_layer(make_empty_layer(layer_diff.kind), layer, layer_diff);
        });
    }

    void diff_layer(const Layer& base, const Layer& layer, LayerDiff layer_diff) {
        layer_diff.patches = diff_fields(base, layer, references_);
        if (layer.tiles())
            layer_diff.chunks = diff_chunks(*base.tiles(), *layer.tiles());
        if (!layer_diff.empty())
            diff_.layers.push_back(std::move(layer_diff));
        if (layer.objects())
            diff_objects(*base.objects(), *layer.objects(), layer.id);
        if (layer.group())
            diff_layers(base.group()->layers, layer.group()->layers, layer.id);
    }

    void diff_objects(const ObjectLayer& base_layer, const ObjectLayer& layer, LayerId layer_id) {
        const auto get_base_index = [&](const Object& object) -> std::size_t {
            const Object* base = base_layer.find(object.id);
            return base ? base_indices_[std::to_underlying(base_layer.get_slot(*base))] : not_a_sibling;
        };
        base_indices_.resize(base_layer.slot_count());
        for (std::size_t index = 0; const Object& object : base_layer)
            base_indices_[std::to_underlying(base_layer.get_slot(object))] = index++;
        const Object empty_object;
        for_each_sibling(layer, layer_id, get_base_index, [&](const Object& object, const auto& insertion) {
            const Object* base = insertion ? base_.find_object(object.id).object : base_layer.find(object.id);
            ObjectDiff object_diff{object.id, !base, insertion,
                                   diff_fields(base ? *base : empty_object, object, references_)};
            if (!object_diff.empty())
                diff_.objects.push_back(std::move(object_diff));
        });
    }

    std::vector<ChunkDiff> diff_chunks(const TileLayer& base, const TileLayer& edited) {
        static constexpr Chunk empty_chunk{};
        std::vector<Point> positions;
        edited.for_each_chunk([&](Point position, const Chunk& chunk) {
            if (!has_same_palette_ || base.chunk(position) != &chunk)
                positions.push_back(position);
        });
        base.for_each_chunk([&](Point position, const Chunk&) {
            if (!edited.chunk(position))
                positions.push_back(position);
        });
        std::ranges::sort(positions, {}, to_hash_key);
        std::vector<ChunkDiff> chunks;
        for (const Point position : positions) {
            const auto get_chunk = [&](const TileLayer& layer) {
                return layer.chunk(position) ? layer.chunk(position) : &empty_chunk;
            };
            if (auto runs = diff_cells(*get_chunk(base), *get_chunk(edited)); !runs.empty())
                chunks.push_back({position, std::move(runs)});
        }
        return chunks;
    }

    std::vector<CellRunDiff> diff_cells(const Chunk& base, const Chunk& edited) {
        std::vector<CellRunDiff> runs;
        for (int i = 0; i < std::ssize(edited.cells); ++i) {
            const Cell cell = edited.cells[i];
            if (is_same_cell(base.cells[i], cell))
                continue;
            if (!runs.empty() && runs.back().offset + runs.back().length == i && edited.cells[i - 1] == cell)
                ++runs.back().length;
            else
                runs.push_back({i, 1, references_.encode_tile(edited_.tile(cell)), cell.flips()});
        }
        return runs;
    }

    bool is_same_cell(Cell base_cell, Cell edited_cell) {
        if (has_same_palette_)
            return base_cell == edited_cell;
        const TileRef& base_tile = base_.tile(base_cell);
        const TileRef& edited_tile = edited_.tile(edited_cell);
        return base_cell.flips() == edited_cell.flips() && base_tile.id == edited_tile.id &&
               (base_tile == edited_tile || references_.encode_tile(base_tile).tileset_number ==
                                                references_.encode_tile(edited_tile).tileset_number);
    }

    const Map& base_;
    const Map& edited_;
    MapDiff& diff_;
    ReferenceEncoder references_;
    bool has_same_palette_; ///< The base's palette is a prefix of the edited one, so cells compare directly.
    std::vector<std::size_t> base_indices_; ///< By slot, for the object layer that is being compared.
};

} // namespace

MapDiff compute_diff(const Map& base, std::shared_ptr<const MapOutline> outline, const Map& edited,
                     const FindOriginalTileset& find_original) {
    MapDiff diff{.outline = std::move(outline),
                 .valid_cells = edited.layout.valid_cells(),
                 .next_layer_id = edited.next_layer_id,
                 .next_object_id = edited.next_object_id};
    DiffBuilder(base, edited, diff, find_original).build();
    return diff;
}

} // namespace tz::level
