#include <terrazzo/rules/stamp.hpp>

#include "transfer.hpp"

#include <terrazzo/grid/bounds.hpp>
#include <terrazzo/grid/placement.hpp>

namespace tz {
namespace {

/// Maps a rectangle of cells on one grid to a position on another, with optional mirroring.
class StampTransform {
public:
    StampTransform(const Layout& from, const IntRect& box, const Layout& to, Point at, Mirror mirror)
        : from_(from), to_(to), at_(at),
          sign_{mirror == Mirror::Horizontal || mirror == Mirror::Both ? -1 : 1,
                mirror == Mirror::Vertical || mirror == Mirror::Both ? -1 : 1},
          pivot_{sign_.x < 0 ? box.right() - 1 : box.x, sign_.y < 0 ? box.bottom() - 1 : box.y},
          flips_((sign_.x < 0 ? Flips::Horizontal : Flips::None) |
                 (sign_.y < 0 ? Flips::Vertical : Flips::None)) {}

    Point transform_position(Point cell) const {
        if (from_.is_staggered() && to_.is_staggered() && from_.cell_size() == to_.cell_size())
            return to_.cell_at(transform_point(from_.center(cell)));
        return at_ + Point{(cell.x - pivot_.x) * sign_.x, (cell.y - pivot_.y) * sign_.y};
    }

    Cell transform_cell(Cell cell) const {
        Flips flips = cell.flips() ^ flips_;
        const bool is_rotated = has(flips, Flips::Diagonal) != has(flips, Flips::Rotate120);
        // Mirroring negates a hexagon's rotation: -60° is 120° with both flips, and -120° is 60° with both
        // flips.
        if (from_.layout().orientation == Orientation::Hexagonal && is_rotated && sign_.x != sign_.y)
            flips = flips ^ (Flips::Diagonal | Flips::Rotate120 | Flips::Horizontal | Flips::Vertical);
        return cell.with_flips(flips);
    }

    Object transform_object(Object moved) const {
        moved.position = transform_point(get_mirrored_anchor(moved));
        if (flips_ == Flips::None)
            return moved;
        for (Vec2& vertex : moved.points)
            vertex = vertex * to_vec2(sign_);
        moved.overrides.shape |= moved.from_template && !moved.points.empty();
        if (sign_.x != sign_.y && moved.rotation != 0) {
            moved.rotation = -moved.rotation;
            moved.overrides.rotation = true;
        }
        if (moved.tile) {
            moved.flips = moved.flips ^ flips_;
            moved.overrides.tile = true;
        }
        return moved;
    }

private:
    /// In object space.
    Vec2 transform_point(Vec2 p) const {
        return to_.map_to_object(to_.center(at_)) +
               (p - from_.map_to_object(from_.center(pivot_))) * to_vec2(sign_);
    }

    /// Returns the point of `object` that mirroring maps to its position.
    Vec2 get_mirrored_anchor(const Object& object) const {
        const auto mirror_offset = [&](Vec2 origin, Vec2 size) {
            return Vec2{sign_.x < 0 ? size.x - origin.x : origin.x,
                        sign_.y < 0 ? size.y - origin.y : origin.y};
        };
        const bool is_isometric_tile = object.tile && from_.layout().orientation == Orientation::Isometric;
        if (flips_ == Flips::None || is_isometric_tile)
            return object.position;
        if (!object.tile)
            return from_.map_to_object(compute_shape_transform(from_, object)(
                mirror_offset({}, rules::get_unrotated_box(from_, object).size())));
        const TileBox box = compute_object_tile_box(from_, object);
        return from_.map_to_object(
            box.to_map(mirror_offset(rules::get_origin_in_box(from_, object), box.size)));
    }

    Grid from_;
    Grid to_;
    Point at_;
    Point sign_;
    Point pivot_; ///< The source cell that maps to `at_`.
    Flips flips_;
};

/// The tile and object layers, in drawing order.
template <class AnyMap>
auto list_stampable_layers(AnyMap& map) {
    std::vector<decltype(&map.layers[0])> found;
    for_each_layer(map.layers, [&](auto& layer, const LayerStyle&) {
        if (layer.tiles() || layer.objects())
            found.push_back(&layer);
    });
    return found;
}

Layer make_empty_copy(const Layer& layer) {
    Layer blank{layer.name, TileLayer{}, LayerId::None, layer.class_name, layer.style, layer.properties};
    if (const ObjectLayer* objects = layer.objects()) {
        auto& created = blank.content.emplace<ObjectLayer>();
        created.color = objects->color;
        created.draw_order = objects->draw_order;
    }
    return blank;
}

/// Returns, for each source, the layer with the same name and kind, or null. Layers with equal names are
/// paired in order.
std::vector<Layer*> pair_layers(const std::vector<const Layer*>& sources, Map& map) {
    std::vector<Layer*> unused = list_stampable_layers(map);
    std::vector<Layer*> paired;
    for (const Layer* source : sources) {
        const auto found = std::ranges::find_if(unused, [&](const Layer* layer) {
            return layer && layer->name == source->name && layer->content.index() == source->content.index();
        });
        paired.push_back(found == unused.end() ? nullptr : std::exchange(*found, nullptr));
    }
    return paired;
}

bool has_content(const Layer* layer) {
    return layer->tiles() ? !layer->tiles()->bounds().empty() : !layer->objects()->empty();
}

/// An infinite map has no size, so the bounds of its tiles are used.
IntRect get_stamp_bounds(const Map& stamp) {
    if (!stamp.layout.infinite)
        return cell_bounds(stamp);
    IntRect box;
    for (const Layer* layer : list_stampable_layers(stamp))
        box = layer->tiles() ? united(box, layer->tiles()->bounds()) : box;
    return box;
}

} // namespace

Map copy_region(const Map& map, const IntRect& area) {
    const Grid grid(map.layout);
    Map region(map.layout);
    region.layout.size = area.size();
    region.layout.infinite = false;
    region.layout.stagger_index = grid.is_shifted(area.position()) ? StaggerIndex::Even : StaggerIndex::Odd;
    region.project = map.project;
    region.storage.encoding = map.storage.encoding;
    region.next_object_id = map.next_object_id;

    const StampTransform transform(map.layout, area, region.layout, {}, Mirror::None);
    rules::CellImporter imported(map.palette(), region);
    for (const Layer* source : list_stampable_layers(map)) {
        Layer& layer = region.add_layer(make_empty_copy(*source));
        if (const TileLayer* tiles = source->tiles()) {
            rules::for_each_stored_part(*tiles, area, [&](const IntRect& part) {
                rules::for_each_position(part, [&](Point cell) {
                    layer.tiles()->set(cell - area.position(), imported(tiles->at(cell)));
                });
            });
            continue;
        }
        for (const Object& object : *source->objects()) {
            if (!area.contains(
                    grid.cell_at(grid.object_to_map(rules::get_unrotated_box(grid, object).center()))))
                continue;
            if (object.tile)
                region.add_tileset(object.tile.tileset);
            layer.objects()->add(transform.transform_object(object));
        }
    }
    return region;
}

void place_stamp(Map& map, const Map& stamp, Point at, const StampOptions& options) {
    assert(&map != &stamp && "stamp a copy of the map");
    const std::vector<const Layer*> sources = list_stampable_layers(stamp);
    const std::vector<Layer*> current = pair_layers(sources, map);
    for (std::size_t i = 0; i < sources.size(); ++i)
        if (!current[i] && has_content(sources[i]))
            map.add_layer(make_empty_copy(*sources[i]));
    const std::vector<Layer*> targets = pair_layers(sources, map);

    const IntRect stamp_bounds = get_stamp_bounds(stamp);
    const IntRect writable = map.layout.valid_cells();
    const StampTransform transform(stamp.layout, stamp_bounds, map.layout, at, options.mirror);
    rules::CellImporter imported(stamp.palette(), map);
    std::vector<rules::ObjectCopy> copies;
    for (std::size_t i = 0; i < sources.size(); ++i) {
        if (!targets[i])
            continue;
        if (const ObjectLayer* objects = sources[i]->objects()) {
            for (const Object& object : *objects)
                copies.push_back({transform.transform_object(object), targets[i]->objects()});
            continue;
        }
        const auto write_cell = [&](Point cell, Cell content) {
            if (const Point to = transform.transform_position(cell);
                stamp_bounds.contains(cell) && writable.contains(to))
                targets[i]->tiles()->set(to, imported(transform.transform_cell(content)));
        };
        if (!options.erase)
            sources[i]->tiles()->for_each_cell(write_cell);
        for (int y = stamp_bounds.y; options.erase && y < stamp_bounds.bottom(); ++y)
            for (int x = stamp_bounds.x; x < stamp_bounds.right(); ++x)
                write_cell({x, y}, sources[i]->tiles()->at({x, y}));
    }
    rules::add_copies(map, std::move(copies));
}

} // namespace tz
