#include <terrazzo/model/object_layer.hpp>

namespace tz {
namespace {

/// Smaller layers, such as the collision shapes of most tiles, are searched linearly and allocate no index.
constexpr std::size_t min_indexed_slot_count = 9;

std::uint64_t to_id_key(ObjectId id) {
    return static_cast<std::uint32_t>(id);
}

} // namespace

ObjectLayer::ObjectLayer(std::vector<Object> objects)
    : objects_(std::move(objects)), order_(objects_.size()) {
    if (has_id_index())
        build_id_index();
}

const Object* ObjectLayer::find(ObjectId id) const {
    if (id == ObjectId::None)
        return nullptr;
    if (has_id_index()) {
        const std::uint32_t slot = slot_by_id_.find(to_id_key(id));
        return slot == HashIndex::npos ? nullptr : &objects_[slot];
    }
    const auto found = std::ranges::find(objects_, id, &Object::id);
    return found == objects_.end() ? nullptr : &*found;
}

bool ObjectLayer::owns_id(const Object& object) const {
    return find(object.id) == &object &&
           (has_id_index() || std::ranges::count(objects_, object.id, &Object::id) == 1);
}

const Object& ObjectLayer::insert(std::size_t index, Object object) {
    assert(index <= size());
    if (free_slots_.empty()) {
        free_slots_.push_back(static_cast<ObjectSlot>(objects_.size()));
        objects_.emplace_back();
        if (objects_.size() == min_indexed_slot_count)
            build_id_index();
    }
    const ObjectSlot slot = free_slots_.back();
    free_slots_.pop_back();
    order_.insert(index, std::to_underlying(slot));
    objects_[std::to_underlying(slot)] = std::move(object);
    finish_edit(slot, ObjectId::None);
    return (*this)[slot];
}

Object ObjectLayer::remove(ObjectSlot slot) {
    assert(is_occupied(slot));
    Object removed = std::exchange(objects_[std::to_underlying(slot)], {});
    order_.erase(std::to_underlying(slot));
    free_slots_.push_back(slot);
    finish_edit(slot, removed.id);
    return removed;
}

void ObjectLayer::finish_edit(ObjectSlot slot, ObjectId old_id) {
    log_.record(std::to_underlying(slot));
    if (const ObjectId new_id = (*this)[slot].id; new_id != old_id && has_id_index()) {
        unindex_id(old_id, slot);
        index_id(new_id, slot);
    }
}

bool ObjectLayer::has_id_index() const {
    return objects_.size() >= min_indexed_slot_count;
}

void ObjectLayer::build_id_index() {
    slot_by_id_.reserve(objects_.size());
    for (const Object& object : objects_)
        index_id(object.id, get_slot(object));
}

void ObjectLayer::index_id(ObjectId id, ObjectSlot slot) {
    if (find(id))
        ++duplicate_id_count_;
    else if (id != ObjectId::None)
        slot_by_id_.set(to_id_key(id), std::to_underlying(slot));
}

/// The object in `slot` no longer has `id`.
void ObjectLayer::unindex_id(ObjectId id, ObjectSlot slot) {
    if (id == ObjectId::None)
        return;
    if (slot_by_id_.find(to_id_key(id)) == std::to_underlying(slot)) {
        const auto duplicate =
            duplicate_id_count_ > 0 ? std::ranges::find(objects_, id, &Object::id) : objects_.end();
        if (duplicate == objects_.end())
            return slot_by_id_.erase(to_id_key(id));
        slot_by_id_.set(to_id_key(id), std::to_underlying(get_slot(*duplicate)));
    }
    --duplicate_id_count_;
}

} // namespace tz
