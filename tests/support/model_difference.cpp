#include "support/model_difference.hpp"

#include <algorithm>

namespace tz::test {
namespace {

#define SAME(field) require(a.field == b.field, #field)

class Comparison {
public:
    Comparison(const Map& a, const Map& b) : left_(a), right_(b) {
        SAME(layout.size), SAME(layout.tile_size), SAME(layout.orientation), SAME(layout.infinite);
        SAME(layout.render_order), SAME(layout.skew), SAME(class_name), SAME(properties), SAME(background);
        SAME(parallax_origin), SAME(next_layer_id), SAME(next_object_id), SAME(storage.compression_level);
        SAME(storage.chunk_size), SAME(storage.last_export);
        if (a.layout.orientation == Orientation::Hexagonal || a.layout.orientation == Orientation::Staggered)
            SAME(layout.stagger_axis), SAME(layout.stagger_index);
        if (a.layout.orientation == Orientation::Hexagonal)
            SAME(layout.hex_side);
        compare_all(a.tilesets(), b.tilesets(), "tilesets");
        compare_all(a.layers, b.layers, "layers");
    }

    std::string first;

private:
    bool require(bool same, const char* field_name) {
        if (!same && first.empty())
            first = location_ + field_name;
        return same;
    }

    template <class Items>
    void compare_all(const Items& a, const Items& b, const char* field_name) {
        const std::string outer = location_;
        for (std::size_t i = 0; require(a.size() == b.size(), field_name) && i < a.size(); ++i) {
            location_ = outer + field_name + '[' + std::to_string(i) + "].";
            compare(a[i], b[i]);
        }
        location_ = outer;
    }

    template <class T>
    void compare(const std::shared_ptr<const T>& a, const std::shared_ptr<const T>& b) {
        if (require(!a == !b, "presence") && a)
            compare(*a, *b);
    }

    void compare(const std::string& a, const std::string& b) { require(a == b, "bytes"); }
    void compare(const Text& a, const Text& b) { require(a == b, "text"); }
    void compare(const Template& a, const Template& b) { SAME(path); }

    void compare(const ImageRef& a, const ImageRef& b) {
        SAME(path), SAME(size);
        if (a)
            SAME(color_key);
        compare(a.embedded, b.embedded);
    }

    static std::ptrdiff_t get_tileset_index(const Map& map, const TileRef& tile) {
        return std::ranges::find(map.tilesets(), tile.tileset) - map.tilesets().begin();
    }
    void compare(const TileRef& a, const TileRef& b) {
        require(!a == !b && a.id == b.id && get_tileset_index(left_, a) == get_tileset_index(right_, b),
                "tile");
    }

    void compare(const Object& a, const Object& b) {
        SAME(id), SAME(shape), SAME(flips), SAME(visible), SAME(overrides), SAME(name), SAME(class_name);
        SAME(position), SAME(size), SAME(rotation), SAME(opacity), SAME(points), SAME(properties);
        compare(a.tile, b.tile);
        compare(a.text, b.text);
        compare(a.from_template, b.from_template);
    }

    void compare(const TileLayer& a, const TileLayer& b) {
        if (!left_.layout.infinite)
            SAME(size);
        a.for_each_cell([&](Point at, Cell cell) {
            compare(left_.tile(cell), right_.tile(b.at(at)));
            require(cell.flips() == b.at(at).flips(), "flips");
        });
        b.for_each_cell([&](Point at, Cell) { require(!a.at(at).empty(), "cells"); });
    }

    void compare(const Layer& a, const Layer& b) {
        SAME(name), SAME(id), SAME(class_name), SAME(style), SAME(properties), SAME(locked), SAME(position);
        if (!SAME(content.index()))
            return;
        if (a.tiles()) {
            compare(*a.tiles(), *b.tiles());
        } else if (a.objects()) {
            SAME(objects()->color), SAME(objects()->draw_order);
            compare_all(*a.objects(), *b.objects(), "objects");
        } else if (a.image()) {
            SAME(image()->repeat_x), SAME(image()->repeat_y);
            compare(a.image()->image, b.image()->image);
        } else {
            compare_all(a.group()->layers, b.group()->layers, "layers");
        }
    }

    void compare(const Tile& a, const Tile& b) {
        SAME(class_name), SAME(probability), SAME(properties), SAME(image_area), SAME(animation);
        compare(a.image, b.image);
        compare(a.collision, b.collision);
    }

    void compare(const Tileset& a, const Tileset& b) {
        SAME(name), SAME(tile_size), SAME(spacing), SAME(margin), SAME(path), SAME(class_name),
            SAME(properties);
        SAME(tile_offset), SAME(object_alignment), SAME(render_size), SAME(fill_mode), SAME(grid_orientation);
        SAME(grid_size), SAME(wang_sets), SAME(transformations), SAME(declared_columns), SAME(background);
        SAME(last_export);
        if (a.image)
            SAME(tile_count());
        compare(a.image, b.image);
        const auto get_tile = [](const Tileset& tileset, TileId id) {
            return tileset.tiles.find(id) ? *tileset.tiles.find(id) : Tile();
        };
        for (const Tileset* listing : {&a, &b})
            for (const Tile& tile : listing->tiles)
                compare(get_tile(a, tile.id), get_tile(b, tile.id));
        if (a.tiles.size() == b.tiles.size())
            require(std::ranges::equal(a.tiles, b.tiles, {}, &Tile::id, &Tile::id), "order of tiles");
    }

    const Map& left_;
    const Map& right_;
    std::string location_;
};

#undef SAME

} // namespace

std::string find_difference(const Map& a, const Map& b) {
    return Comparison(a, b).first;
}

} // namespace tz::test
