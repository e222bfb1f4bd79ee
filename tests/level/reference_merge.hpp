#pragma once

/// A naive three-way merge on flat tables of strings, against which the real one is checked. Each layer and
/// object is identified by its "uid" property, which the library does not use for matching.

#include <terrazzo/model/map.hpp>

#include <format>
#include <map>
#include <ranges>

namespace tz::test {

using FieldTable = std::map<std::string, std::string>;
/// By uid. The field "parent" holds the uid of a layer, or is empty. The entry "" holds the map's own fields.
using FlatMap = std::map<std::string, FieldTable>;

template <class Item>
std::string get_uid(const Item& item) {
    return *item.properties.find("uid")->template get_if<std::string>();
}

inline std::string format_tile(const TileRef& tile) {
    return tile ? std::format("{} {} {}", tile.tileset->name, tile.tileset->tile_size.width, tile.id) : "";
}

inline void add_int_properties(FieldTable& fields, const Properties& properties) {
    for (const auto& [name, value] : properties)
        if (const int* number = value.get_if<int>())
            fields["property " + name] = std::to_string(*number);
}

/// Lists only the cells that differ from those of `base`, which keeps the tables of large maps small.
class FlatVersion {
public:
    FlatMap items;
    std::vector<std::string> order; ///< The uids in drawing order.

    FlatVersion(const Map& map, const Map& base)
        : base_(base), tile_names_(list_tile_names(map)), base_tile_names_(list_tile_names(base)) {
        add_int_properties(items[""], map.properties);
        add_layers(map.layers, "");
    }

private:
    static std::vector<std::string> list_tile_names(const Map& map) {
        return map.palette() | std::views::transform(format_tile) | std::ranges::to<std::vector>();
    }

    void add_changed_cells(const Layer& layer, FieldTable& fields) const {
        const TileLayer empty_layer;
        const TileLayer* base_tiles = &empty_layer;
        for_each_layer(base_.layers, [&](const Layer& other, const LayerStyle&) {
            if (get_uid(other) == get_uid(layer))
                base_tiles = other.tiles();
        });
        const auto compare_cell = [&](Point position, Cell) {
            const Cell cell = layer.tiles()->at(position);
            const Cell base_cell = base_tiles->at(position);
            if (cell.flips() != base_cell.flips() ||
                tile_names_[cell.index()] != base_tile_names_[base_cell.index()])
                fields[std::format("cell {},{}", position.x, position.y)] =
                    std::format("{} {}", tile_names_[cell.index()], static_cast<int>(cell.flips()));
        };
        layer.tiles()->for_each_cell(compare_cell);
        base_tiles->for_each_cell(compare_cell);
    }

    void add_layers(const std::vector<Layer>& layers, const std::string& parent) {
        for (const Layer& layer : layers) {
            FieldTable& fields = items[order.emplace_back(get_uid(layer))];
            fields = {{"parent", parent},
                      {"name", layer.name},
                      {"opacity", std::to_string(layer.style.opacity)},
                      {"kind", "layer"}};
            add_int_properties(fields, layer.properties);
            if (layer.tiles())
                add_changed_cells(layer, fields);
            if (layer.group())
                add_layers(layer.group()->layers, get_uid(layer));
            if (layer.objects())
                for (const Object& object : *layer.objects())
                    add_object(object, get_uid(layer));
        }
    }

    void add_object(const Object& object, const std::string& parent) {
        FieldTable& fields = items[order.emplace_back(get_uid(object))];
        fields = {{"parent", parent},
                  {"position", std::format("{},{}", object.position.x, object.position.y)},
                  {"rotation", std::to_string(object.rotation)},
                  {"tile", format_tile(object.tile)},
                  {"kind", "object"}};
        add_int_properties(fields, object.properties);
    }

    const Map& base_;
    std::vector<std::string> tile_names_; ///< By palette index.
    std::vector<std::string> base_tile_names_;
};

/// Takes each field from `game` if that differs from `base`, and otherwise from `designer`.
inline FieldTable merge_fields(const FieldTable& base, const FieldTable& game, FieldTable designer) {
    for (const auto& [name, value] : base)
        if (!game.contains(name))
            designer.erase(name);
    for (const auto& [name, value] : game)
        if (!base.contains(name) || base.at(name) != value)
            designer[name] = value;
    return designer;
}

/// An item that the game moved to a parent that no longer exists stays where the designer has it if it is an
/// object, and goes to the top level if it is a layer. Returns false if the item must be erased.
inline bool find_new_parent(const std::string& uid, FieldTable& fields, const FlatMap& base,
                            const FlatMap& game, const FlatMap& designer) {
    const bool was_moved_by_game =
        game.contains(uid) && (!base.contains(uid) || base.at(uid).at("parent") != game.at(uid).at("parent"));
    if (!was_moved_by_game)
        return false;
    if (fields.at("kind") == "layer")
        return !std::exchange(fields["parent"], "").empty();
    return designer.contains(uid) &&
           std::exchange(fields["parent"], designer.at(uid).at("parent")) != designer.at(uid).at("parent");
}

inline FlatMap merge_flat_maps(const FlatMap& base, const FlatMap& game, const FlatMap& designer) {
    FlatMap merged;
    for (const auto& [uid, fields] : game)
        if (!base.contains(uid))
            merged[uid] = fields;
    for (const auto& [uid, fields] : designer)
        if (!base.contains(uid) || game.contains(uid))
            merged[uid] = base.contains(uid) ? merge_fields(base.at(uid), game.at(uid), fields) : fields;
    for (bool has_changed = true; std::exchange(has_changed, false);)
        for (auto item = merged.begin(); item != merged.end();) {
            const bool is_orphan = !item->first.empty() && !merged.contains(item->second.at("parent"));
            has_changed = has_changed || is_orphan;
            item = is_orphan && !find_new_parent(item->first, item->second, base, game, designer)
                       ? merged.erase(item)
                       : std::next(item);
        }
    return merged;
}

} // namespace tz::test
