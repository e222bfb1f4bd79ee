#include <terrazzo/model/map.hpp>

#include "model/interface/object_references.hpp"

#include <utility>

namespace tz {
namespace {

std::uint64_t to_address_key(const Tileset& tileset) {
    return reinterpret_cast<std::uintptr_t>(&tileset);
}

std::uint64_t to_tile_key(std::size_t tileset_index, TileId id) {
    return std::uint64_t{tileset_index} << 32 | id;
}

template <class Predicate>
const Layer* find_first_layer(const std::vector<Layer>& layers, const Predicate& predicate) {
    for (const Layer& layer : layers) {
        if (predicate(layer))
            return &layer;
        if (const Layer* inner = layer.group() ? find_first_layer(layer.group()->layers, predicate) : nullptr)
            return inner;
    }
    return nullptr;
}

/// Names may hold slashes themselves, so the path is matched against them rather than split.
const Layer* find_layer_at_path(const std::vector<Layer>& layers, std::string_view path) {
    for (const Layer& layer : layers) {
        if (path == layer.name)
            return &layer;
        if (layer.group() && path.starts_with(layer.name + '/'))
            if (const Layer* inner =
                    find_layer_at_path(layer.group()->layers, path.substr(layer.name.size() + 1)))
                return inner;
    }
    return nullptr;
}

template <class Predicate>
const Object* find_first_object_in(const Layer* layer, const Predicate& predicate) {
    if (!layer || !layer->objects())
        return nullptr;
    const auto found = std::ranges::find_if(*layer->objects(), predicate);
    return found == layer->objects()->end() ? nullptr : &*found;
}

template <class Predicate>
FoundObject find_first_object(const std::vector<Layer>& layers, const Predicate& predicate) {
    const Object* object = nullptr;
    const Layer* layer = find_first_layer(
        layers, [&](const Layer& candidate) { return object = find_first_object_in(&candidate, predicate); });
    return {object, layer};
}

/// Allocates unique ids of one kind.
template <class Id>
class IdAllocator {
public:
    explicit IdAllocator(int& next_id) : next_id_(next_id) {}

    /// The new ids that `claim` has returned.
    const std::vector<Id>& assigned() const { return assigned_; }

    /// Raises the counter above `id`.
    void reserve(Id id) {
        next_id_ = std::max(next_id_, std::min(std::to_underlying(id), max_coordinate - 1) + 1);
    }
    /// Returns `id` if it is set, not `is_taken` and not claimed yet; otherwise a new id.
    Id claim(Id id, bool is_taken) {
        if (id == Id::None || is_taken || claimed_.find(static_cast<std::uint32_t>(id)) != HashIndex::npos)
            id = assigned_.emplace_back(Id{next_id_++});
        claimed_.set(static_cast<std::uint32_t>(id), 0);
        return id;
    }

private:
    int& next_id_;
    HashIndex claimed_;
    std::vector<Id> assigned_;
};

/// Makes the ids in `layers` unique, and distinct from those in `existing` if that is not null. Returns the
/// replacements of the object ids that `existing` uses.
model::ObjectIdMap assign_unique_ids(std::span<Layer> layers, Map& map, const Map* existing) {
    IdAllocator<LayerId> layer_ids(map.next_layer_id);
    IdAllocator<ObjectId> object_ids(map.next_object_id);
    for_each_layer(layers, [&](const Layer& layer, const LayerStyle&) {
        layer_ids.reserve(layer.id);
        if (layer.objects())
            for (const Object& object : *layer.objects())
                object_ids.reserve(object.id);
    });
    model::ObjectIdMap replaced_ids;
    for_each_layer(layers, [&](Layer& layer, const LayerStyle&) {
        layer.id = layer_ids.claim(layer.id, existing && existing->find_layer(layer.id));
        ObjectLayer* objects = layer.objects();
        if (!objects)
            return;
        for (const Object& object : *objects) {
            const bool is_taken = existing && existing->find_object(object.id);
            const ObjectId id = object_ids.claim(object.id, is_taken);
            if (is_taken)
                replaced_ids.emplace(object.id, id);
            if (id != object.id)
                objects->edit(objects->get_slot(object), [&](Object& edited) { edited.id = id; });
        }
    });
    if (!existing) {
        map.generated_ids.reassigned_layers.append_range(layer_ids.assigned());
        map.generated_ids.reassigned_objects.append_range(object_ids.assigned());
    }
    return replaced_ids;
}

} // namespace

Map::Map(const Map&) = default;
Map::Map(Map&&) noexcept = default;
Map& Map::operator=(const Map&) = default;
Map& Map::operator=(Map&&) noexcept = default;
Map::~Map() = default;

Cell Map::cell(const TileRef& tile, Flips flips) {
    if (!tile)
        return {};
    const std::uint64_t key = to_tile_key(add_tileset(tile.tileset), tile.id);
    std::uint32_t index = palette_index_.find(key);
    if (index == HashIndex::npos) {
        index = static_cast<std::uint32_t>(palette_.size());
        palette_index_.set(key, index);
        palette_.push_back(tile);
    }
    return {index, flips};
}

std::shared_ptr<const Tileset> Map::find_tileset(std::string_view name) const {
    const auto found =
        std::ranges::find_if(tilesets_, [&](const auto& tileset) { return tileset->name == name; });
    return found == tilesets_.end() ? nullptr : *found;
}

std::size_t Map::add_tileset(const std::shared_ptr<const Tileset>& tileset) {
    assert(tileset);
    if (const std::uint32_t index = tileset_index_.find(to_address_key(*tileset)); index != HashIndex::npos)
        return index;
    tileset_index_.set(to_address_key(*tileset), static_cast<std::uint32_t>(tilesets_.size()));
    tilesets_.push_back(tileset);
    return tilesets_.size() - 1;
}

void Map::replace_tileset(const Tileset& old, const std::shared_ptr<const Tileset>& replacement) {
    assert(replacement && tileset_index_.find(to_address_key(*replacement)) == HashIndex::npos);
    for_each_layer(layers, [&](Layer& layer, const LayerStyle&) {
        ObjectLayer* objects = layer.objects();
        for (std::size_t i = 0; objects && i < objects->size(); ++i)
            if ((*objects)[i].tile.tileset.get() == &old)
                objects->edit(i, [&](Object& object) { object.tile.tileset = replacement; });
    });
    for (TileRef& entry : palette_)
        if (entry.tileset.get() == &old)
            entry.tileset = replacement;
    for (auto& tileset : tilesets_)
        if (tileset.get() == &old)
            tileset = replacement;
    reindex_tiles();
}

void Map::remove_tileset(const Tileset& tileset) {
    const auto uses_tileset = [removed = &tileset](const TileRef& used) {
        return used.tileset.get() == removed;
    };
    for_each_layer(layers, [&](Layer& layer, const LayerStyle&) {
        if (TileLayer* tiles = layer.tiles())
            TileLayer(*tiles).for_each_cell([&](Point position, Cell value) {
                if (uses_tileset(tile(value)))
                    tiles->set(position, {});
            });
        if (ObjectLayer* objects = layer.objects())
            for (std::size_t i = objects->size(); i-- > 0;)
                if (uses_tileset((*objects)[i].tile))
                    objects->remove(i);
    });
    std::ranges::replace_if(palette_, uses_tileset, TileRef{});
    std::erase_if(tilesets_, [&](const auto& entry) { return entry.get() == &tileset; });
    reindex_tiles();
}

void Map::reindex_tiles() {
    tileset_index_ = {};
    palette_index_ = {};
    for (std::uint32_t i = 0; i < tilesets_.size(); ++i)
        tileset_index_.set(to_address_key(*tilesets_[i]), i);
    for (std::uint32_t i = 0; i < palette_.size(); ++i)
        if (palette_[i])
            palette_index_.set(to_tile_key(add_tileset(palette_[i].tileset), palette_[i].id), i);
    palette_counter_.increment();
}

Layer& Map::add_layer(Layer layer, GroupLayer* group) {
    const std::span added(&layer, 1);
    const model::ObjectIdMap replaced_ids = assign_unique_ids(added, *this, this);
    for_each_layer(added, [&](Layer& part, const LayerStyle&) {
        if (part.tiles() && part.tiles()->size.empty())
            part.tiles()->size = layout.size;
        model::remap_object_references(part.properties, replaced_ids);
        ObjectLayer* objects = part.objects();
        for (std::size_t i = 0; objects && !replaced_ids.empty() && i < objects->size(); ++i)
            objects->edit(
                i, [&](Object& object) { model::remap_object_references(object.properties, replaced_ids); });
    });
    return (group ? group->layers : layers).emplace_back(std::move(layer));
}

void Map::ensure_unique_ids() {
    assign_unique_ids(layers, *this, nullptr);
}

Layer Map::remove_layer(const Layer& layer) {
    const auto contains_layer = [&](const std::vector<Layer>& siblings) {
        return std::ranges::any_of(siblings, [&](const Layer& sibling) { return &sibling == &layer; });
    };
    const Layer* parent = find_first_layer(
        layers, [&](const Layer& l) { return l.group() && contains_layer(l.group()->layers); });
    std::vector<Layer>& siblings = parent ? const_cast<Layer*>(parent)->group()->layers : layers;
    assert(contains_layer(siblings) && "this layer belongs to another map");
    const auto position = siblings.begin() + (&layer - siblings.data());
    Layer removed = std::move(*position);
    siblings.erase(position);
    return removed;
}

const Layer* Map::find_layer(std::string_view name_or_path) const {
    const Layer* named =
        find_first_layer(layers, [&](const Layer& layer) { return layer.name == name_or_path; });
    return named ? named : find_layer_at_path(layers, name_or_path);
}

Layer* Map::find_layer(std::string_view name_or_path) {
    return const_cast<Layer*>(std::as_const(*this).find_layer(name_or_path));
}

const Layer* Map::find_layer(LayerId id) const {
    return find_first_layer(layers, [&](const Layer& layer) { return layer.id == id; });
}

Layer* Map::find_layer(LayerId id) {
    return const_cast<Layer*>(std::as_const(*this).find_layer(id));
}

std::vector<const Layer*> Map::layers_of_class(std::string_view name) const {
    std::vector<const Layer*> found;
    for_each_layer(layers, [&](const Layer& layer, const LayerStyle&) {
        if (layer.class_name == name)
            found.push_back(&layer);
    });
    return found;
}

const Object& Map::add_object(ObjectLayer& layer, Object object) {
    if (object.tile && !object.from_template)
        add_tileset(object.tile.tileset);
    object.id = ObjectId{next_object_id++};
    return layer.add(std::move(object));
}

bool Map::remove_object(ObjectId id) {
    const auto [layer, slot] = locate_object(id);
    if (layer)
        layer->remove(slot);
    return layer != nullptr;
}

Map::ObjectLocation Map::locate_object(ObjectId id) {
    const FoundObject found = find_object(id);
    if (!found)
        return {};
    auto* layer = const_cast<ObjectLayer*>(found.layer->objects());
    return {layer, layer->get_slot(*found)};
}

FoundObject Map::find_object(ObjectId id) const {
    const Object* object = nullptr;
    const Layer* layer = find_first_layer(layers, [&](const Layer& candidate) {
        return object = candidate.objects() ? candidate.objects()->find(id) : nullptr;
    });
    return {object, layer};
}

FoundObject Map::find_object(std::string_view name_or_path) const {
    const auto named = [](std::string_view name) {
        return [name](const Object& object) { return object.name == name; };
    };
    FoundObject found = find_first_object(layers, named(name_or_path));
    for (std::size_t slash = 0;
         !found && (slash = name_or_path.find('/', slash + 1)) != std::string_view::npos;) {
        const Layer* layer = find_layer(name_or_path.substr(0, slash));
        if (const Object* object = find_first_object_in(layer, named(name_or_path.substr(slash + 1))))
            found = {object, layer};
    }
    return found;
}

std::vector<FoundObject> Map::objects_of_class(std::string_view name) const {
    std::vector<FoundObject> found;
    for_each_layer(layers, [&](const Layer& layer, const LayerStyle&) {
        if (layer.objects())
            for (const Object& object : *layer.objects())
                if (class_of(object) == name)
                    found.push_back({&object, &layer});
    });
    return found;
}

} // namespace tz
