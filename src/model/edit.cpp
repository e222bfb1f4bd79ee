#include <terrazzo/model/edit.hpp>

#include "base/text.hpp"
#include "model/interface/formatters.hpp"

namespace tz {
namespace {

Diagnostic make_layer_error(const Map& map, std::string_view layer, ErrorCode code, std::string message) {
    return make_error(code, std::move(message), {map.path, 0, "layer " + quote_text(layer)});
}

/// Validates the arguments of an edit of one layer, and keeps the first error.
class EditValidator {
public:
    std::optional<Diagnostic> error;

    EditValidator(Map& map, std::string_view layer_name)
        : map_(map), layer_name_(layer_name), layer_(map.find_layer(layer_name)) {}

    void fail(ErrorCode code, std::string message) {
        if (!error)
            error = make_layer_error(map_, layer_name_, code, std::move(message));
    }

    ObjectLayer* require_object_layer() {
        if (!layer_ || !layer_->objects())
            fail(ErrorCode::NotFound, "there is no such object layer");
        return layer_ ? layer_->objects() : nullptr;
    }

    /// Also requires `area` to be within the map.
    TileLayer* require_tile_layer(const IntRect& area) {
        const IntRect bounds = map_.layout.valid_cells();
        if (!layer_ || !layer_->tiles())
            fail(ErrorCode::NotFound, "there is no such tile layer");
        else if (area.width < 0 || area.height < 0)
            fail(ErrorCode::InvalidArgument, std::format("area {} has a negative size", area));
        else if (!bounds.contains(area.position()) || area.width > bounds.right() - area.x ||
                 area.height > bounds.bottom() - area.y)
            fail(ErrorCode::InvalidArgument,
                 area.size() == Size{1, 1}
                     ? std::format("cell {} is outside the map bounds {}", area.position(), bounds)
                     : std::format("area {} is outside the map bounds {}", area, bounds));
        return layer_ ? layer_->tiles() : nullptr;
    }

    void require_cell_limit(const IntRect& area, const Limits& limits) {
        if (area.size().area() > limits.cells)
            fail(ErrorCode::LimitExceeded,
                 format_limit_error(std::format("area {} has too many cells", area), "cells", limits.cells));
    }

    void require_tileset(const TileRef& tile, std::string_view parameter) {
        if (!tile)
            fail(ErrorCode::NotFound,
                 std::format("{} (id {}) has no tileset; check the name passed to find_tileset, or use "
                             "clear_tiles to empty cells",
                             parameter, tile.id));
    }

    void require_tile(const TileRef& tile, std::string_view parameter) {
        require_tileset(tile, parameter);
        if (tile && !tile.tileset->contains(tile.id))
            fail(ErrorCode::NotFound,
                 std::format("tileset {} has no tile {}", quote_text(tile.tileset->name), tile.id));
    }

private:
    Map& map_;
    std::string_view layer_name_;
    Layer* layer_;
};

/// Sets each cell of `area` that shows `old_tile` to `new_cell` with that cell's flips. Takes time for the
/// chunks in use, however large `area` is.
void replace_cells(const Map& map, TileLayer& layer, const IntRect& area, const TileRef& old_tile,
                   Cell new_cell) {
    const IntRect chunk_range = Chunk::covering(area);
    std::vector<Point> chunks;
    if (std::cmp_greater(chunk_range.size().area(), layer.chunk_count()))
        layer.for_each_chunk([&](Point chunk, const Chunk&) { chunks.push_back(chunk); });
    else
        for (int i = 0; i < chunk_range.size().area(); ++i)
            chunks.push_back(chunk_range.position() + Point{i % chunk_range.width, i / chunk_range.width});
    for (const Point chunk : chunks) {
        const IntRect part = intersection(area, Chunk::area(chunk));
        for (int y = part.y; y < part.bottom(); ++y)
            for (int x = part.x; x < part.right(); ++x)
                if (const Cell cell = layer.at({x, y}); map.tile(cell) == old_tile)
                    layer.set({x, y}, new_cell.with_flips(cell.flips()));
    }
}

bool is_or_contains(const Layer& ancestor, const Layer* layer) {
    return &ancestor == layer ||
           (ancestor.group() && std::ranges::any_of(ancestor.group()->layers, [&](const Layer& child) {
                return is_or_contains(child, layer);
            }));
}

} // namespace

TileRef tile_at(const Map& map, std::string_view layer, Point cell) {
    const Layer* found = map.find_layer(layer);
    return found && found->tiles() ? map.tile(found->tiles()->at(cell)) : TileRef{};
}

Result<> set_tile(Map& map, std::string_view layer, Point cell, const TileRef& tile, Flips flips) {
    return fill_tiles(map, layer, {cell.x, cell.y, 1, 1}, tile, flips);
}

Result<> clear_tile(Map& map, std::string_view layer, Point cell) {
    return clear_tiles(map, layer, {cell.x, cell.y, 1, 1});
}

Result<> fill_tiles(Map& map, std::string_view layer, const IntRect& area, const TileRef& tile, Flips flips,
                    const Limits& limits) {
    EditValidator validator(map, layer);
    TileLayer* tiles = validator.require_tile_layer(area);
    validator.require_cell_limit(area, limits);
    validator.require_tile(tile, "tile");
    if (validator.error)
        return *validator.error;
    tiles->fill(area, map.cell(tile, flips));
    return Success{};
}

Result<> fill_empty_cells(Map& map, std::string_view layer, const IntRect& area, const TileRef& tile,
                          Flips flips, const Limits& limits) {
    EditValidator validator(map, layer);
    TileLayer* tiles = validator.require_tile_layer(area);
    validator.require_cell_limit(area, limits);
    validator.require_tile(tile, "tile");
    if (validator.error)
        return *validator.error;
    const Cell cell = map.cell(tile, flips);
    for (int y = area.y; y < area.bottom(); ++y)
        for (int x = area.x; x < area.right(); ++x)
            if (tiles->at({x, y}).empty())
                tiles->set({x, y}, cell);
    return Success{};
}

Result<> replace_tiles(Map& map, std::string_view layer, const IntRect& area, const TileRef& old_tile,
                       const TileRef& new_tile) {
    EditValidator validator(map, layer);
    TileLayer* tiles = validator.require_tile_layer(area);
    validator.require_tileset(old_tile, "old_tile");
    validator.require_tile(new_tile, "new_tile");
    if (validator.error)
        return *validator.error;
    replace_cells(map, *tiles, area, old_tile, map.cell(new_tile));
    return Success{};
}

Result<> clear_tiles(Map& map, std::string_view layer, const IntRect& area) {
    EditValidator validator(map, layer);
    TileLayer* tiles = validator.require_tile_layer(area);
    if (validator.error)
        return *validator.error;
    tiles->fill(area, {});
    return Success{};
}

Result<> clear_tiles(Map& map, std::string_view layer, const IntRect& area, const TileRef& tile) {
    EditValidator validator(map, layer);
    TileLayer* tiles = validator.require_tile_layer(area);
    validator.require_tileset(tile, "tile");
    if (validator.error)
        return *validator.error;
    replace_cells(map, *tiles, area, tile, {});
    return Success{};
}

Result<ObjectId> add_object(Map& map, std::string_view layer, Object object) {
    EditValidator validator(map, layer);
    ObjectLayer* objects = validator.require_object_layer();
    if (object.tile != TileRef{})
        validator.require_tile(object.tile, "object.tile");
    if (!is_finite(object.position) || !is_finite(object.size) || !std::isfinite(object.rotation))
        validator.fail(ErrorCode::InvalidArgument,
                       std::format("the object's position {}, size {} and rotation {} must be finite",
                                   object.position, object.size, object.rotation));
    if (validator.error)
        return *validator.error;
    return map.add_object(*objects, std::move(object)).id;
}

Result<> move_object(Map& map, ObjectId id, Vec2 position) {
    const auto get_location = [&] { return SourceLocation{map.path, 0, std::format("object {}", id)}; };
    if (!is_finite(position))
        return make_error(ErrorCode::InvalidArgument, std::format("position {} is not finite", position),
                          get_location());
    if (!map.edit_object(id, [&](Object& object) { object.position = position; }))
        return make_error(ErrorCode::NotFound, "there is no such object", get_location());
    return Success{};
}

Result<> move_layer(Map& map, std::string_view layer, std::size_t index, std::string_view group) {
    Layer* moved = map.find_layer(layer);
    Layer* target = group.empty() ? nullptr : map.find_layer(group);
    if (!moved)
        return make_layer_error(map, layer, ErrorCode::NotFound, "there is no such layer");
    if (!group.empty() && !(target && target->group()))
        return make_layer_error(map, group, ErrorCode::NotFound, "there is no such group");
    if (is_or_contains(*moved, target))
        return make_layer_error(map, layer, ErrorCode::InvalidArgument,
                                "a group cannot be moved into itself");

    std::vector<Layer>& siblings = target ? target->group()->layers : map.layers;
    const auto insert = [&](Layer inserted) {
        siblings.insert(siblings.begin() + static_cast<std::ptrdiff_t>(std::min(index, siblings.size())),
                        std::move(inserted));
    };
    // In each branch, the first step does not invalidate the pointer that the second step uses.
    if (!target || is_or_contains(*target, moved)) {
        insert(map.remove_layer(*moved));
    } else {
        insert(std::move(*moved));
        map.remove_layer(*moved);
    }
    return Success{};
}

} // namespace tz
