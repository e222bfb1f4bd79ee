#include "transfer.hpp"

#include "model/interface/object_references.hpp"
#include "model/interface/tileset_identity.hpp"

#include <terrazzo/grid/placement.hpp>

#include <unordered_map>

namespace tz::rules {
std::shared_ptr<const Tileset> find_matching_tileset(const Map& map,
                                                     const std::shared_ptr<const Tileset>& tileset) {
    const auto own = map.tilesets();
    if (std::ranges::contains(own, tileset))
        return tileset;
    const auto found = std::ranges::find_if(own, [&](const auto& candidate) {
        return model::is_same_tileset(*tileset, *candidate, model::TilesetMatch::Content);
    });
    return found == own.end() ? tileset : *found;
}

Cell CellImporter::operator()(Cell source_cell) {
    if (source_cell.empty())
        return {};
    imported_.resize(palette_.size());
    Cell& known = imported_[source_cell.index()];
    if (const TileRef& tile = palette_[source_cell.index()]; known.empty() && tile)
        known = map_.cell({find_matching_tileset(map_, tile.tileset), tile.id});
    return known.with_flips(source_cell.flips());
}

void add_copies(Map& map, std::vector<ObjectCopy> copies) {
    model::ObjectIdMap ids;
    int next_id = map.next_object_id;
    for (const ObjectCopy& copy : copies)
        ids[copy.object.id] = ObjectId{next_id++};
    for (auto& [object, layer] : copies) {
        model::remap_object_references(object.properties, ids);
        if (object.tile)
            object.tile.tileset = find_matching_tileset(map, object.tile.tileset);
        if (object.tile && object.overrides.tile)
            map.add_tileset(object.tile.tileset);
        map.add_object(*layer, std::move(object));
    }
}

Vec2 get_origin_in_box(const Grid& grid, const Object& object) {
    const Object unrotated{.size = object.size, .tile = object.tile};
    return grid.object_to_map({}) - compute_object_tile_box(grid, unrotated).to_map({});
}

Rect get_unrotated_box(const Grid& grid, const Object& object) {
    if (object.tile) {
        const Vec2 corner = object.position - get_origin_in_box(grid, object);
        return Rect::from_corners(corner, corner + compute_object_tile_box(grid, object).size);
    }
    const bool has_size =
        object.shape != Shape::Point && object.shape != Shape::Polygon && object.shape != Shape::Polyline;
    return Rect::from_corners(object.position, object.position + (has_size ? object.size : Vec2{}));
}

IntRect get_covered_cells(const Grid& grid, const Object& object) {
    const Rect box = get_unrotated_box(grid, object);
    return rounded_outward(Rect::from_corners(grid.object_to_cell(box.position()),
                                              grid.object_to_cell({box.right(), box.bottom()})));
}

} // namespace tz::rules
