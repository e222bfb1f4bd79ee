#pragma once

/// Random edits of a map, whose layers and objects get a "uid" property.

#include <terrazzo/model/map.hpp>

#include <array>
#include <random>

namespace tz::test {

enum class Ids { Present, Absent };
enum class Edits { Any, DeletionsOnly };

class RandomEditor {
public:
    RandomEditor(Map& map, std::uint32_t seed, Ids ids)
        : map_(map), random_(seed), ids_(ids), prefix_(std::to_string(seed) + '.') {}

    template <class Item>
    void assign_uid(Item& item) {
        const std::string uid = prefix_ + std::to_string(++uid_count_);
        item.properties.set("uid", {uid});
        if (ids_ == Ids::Absent || item.name.empty())
            item.name = uid;
    }

    void edit(Edits edits) {
        std::vector<Layer*> layers;
        for_each_layer(map_.layers, [&](Layer& layer, const LayerStyle&) { layers.push_back(&layer); });
        if (layers.empty())
            return;
        Layer& layer = *layers[draw(layers.size())];
        ObjectLayer* objects = layer.objects();
        if (edits == Edits::DeletionsOnly && objects && !objects->empty() && draw(3) > 0)
            objects->remove(draw(objects->size()));
        else if (edits == Edits::DeletionsOnly && !layer.group() && draw(3) == 0)
            map_.remove_layer(layer);
        else if (edits == Edits::DeletionsOnly)
            return;
        else if (draw(3) == 0)
            edit_layer(layer, *layers[draw(layers.size())]);
        else if (layer.tiles())
            fill_cells(*layer.tiles());
        else if (objects)
            edit_object(*objects, layers[draw(layers.size())]->objects());
    }

private:
    std::size_t draw(std::size_t count) { return random_() % count; }
    int draw_int(int count) { return static_cast<int>(draw(count)); }

    TileRef draw_tile() {
        if (map_.tilesets().empty())
            return {};
        const TileRef tile{map_.tilesets()[draw(map_.tilesets().size())], static_cast<TileId>(draw(4))};
        return tile.tileset->contains(tile.id) ? tile : TileRef{};
    }

    void edit_properties(Properties& properties) {
        const std::string name = "p" + std::to_string(draw(3));
        if (draw(3) == 0)
            properties.remove(name);
        else
            properties.set(name, {draw_int(1000)});
    }

    void fill_cells(TileLayer& tiles) {
        const IntRect area{draw_int(std::max(1, map_.layout.size.width)),
                           draw_int(std::max(1, map_.layout.size.height)), draw_int(4), draw_int(4)};
        tiles.fill(intersection(area, map_.layout.valid_cells()),
                   draw(4) == 0 ? Cell{} : map_.cell(draw_tile(), static_cast<Flips>(4 * draw(4))));
    }

    void edit_layer(Layer& layer, Layer& other) {
        switch (draw(8)) {
        case 0: layer.style.opacity = draw_int(100) / 100.0; break;
        case 1: edit_properties(layer.properties); break;
        case 2: edit_properties(map_.properties); break;
        case 3: layer.name += ids_ == Ids::Present ? "'" : ""; break;
        case 4: map_.remove_layer(layer); break;
        case 5: move_leaf_layer(layer, other); break;
        default: {
            const std::array<decltype(Layer::content), 3> contents{TileLayer(), ObjectLayer(), GroupLayer()};
            Layer added{.content = contents[draw(3)]};
            assign_uid(added);
            map_.add_layer(std::move(added), layer.group());
        }
        }
    }

    void move_leaf_layer(const Layer& layer, const Layer& destination) {
        if (layer.group())
            return;
        const LayerId group = destination.group() ? destination.id : LayerId::None;
        Layer moved = map_.remove_layer(layer);
        std::vector<Layer>& siblings =
            group == LayerId::None ? map_.layers : map_.find_layer(group)->group()->layers;
        siblings.insert(siblings.begin() + draw_int(static_cast<int>(siblings.size()) + 1), std::move(moved));
    }

    void edit_object(ObjectLayer& objects, ObjectLayer* other) {
        const Vec2 position = to_vec2(Point{draw_int(10'000), draw_int(10'000)});
        const std::size_t operation = objects.empty() ? 0 : draw(8);
        const std::size_t index = objects.empty() ? 0 : draw(objects.size());
        if (operation < 2) {
            Object object{
                .position = position, .size = {8, 8}, .tile = draw(2) == 0 ? draw_tile() : TileRef{}};
            assign_uid(object);
            map_.add_object(objects, std::move(object));
        } else if (operation == 2) {
            objects.edit(index, [&](Object& object) { object.position = position; });
        } else if (operation == 3) {
            objects.edit(index, [&](Object& object) { object.rotation = draw_int(360); });
        } else if (operation < 6) {
            objects.edit(index, [&](Object& object) { edit_properties(object.properties); });
        } else if (Object removed = objects.remove(index); operation == 6) {
            ObjectLayer& destination = other ? *other : objects;
            destination.insert(draw(destination.size() + 1), std::move(removed));
        }
    }

    Map& map_;
    std::mt19937 random_;
    Ids ids_;
    std::string prefix_;
    int uid_count_ = 0;
};

} // namespace tz::test
