#pragma once

#include <terrazzo/level/spawner.hpp>

namespace tz::detail {

/// The parts of a `Spawner` that only levels use.
struct SpawnerAccess {
    static std::weak_ptr<Spawner> get_handle(Spawner& spawner) { return spawner.self_; }
    static std::uint64_t& get_last_entity(Spawner& spawner) { return spawner.last_entity_; }
    static bool has_tile_factories(const Spawner& spawner) { return !spawner.tile_factories_.empty(); }

    /// These return null if the class has no factory.
    static const Factory* find_object_factory(const Spawner& spawner, std::string_view class_name) {
        return find_factory(spawner.object_factories_, class_name);
    }
    static const Factory* find_tile_factory(const Spawner& spawner, std::string_view class_name) {
        return find_factory(spawner.tile_factories_, class_name);
    }

private:
    static const Factory* find_factory(const Spawner::Factories& factories, std::string_view class_name) {
        const auto found = factories.find(class_name);
        return found == factories.end() ? nullptr : &found->second;
    }
};

} // namespace tz::detail
