#pragma once

#include <terrazzo/base/export.hpp>
#include <terrazzo/grid/space.hpp>
#include <terrazzo/model/describe.hpp>

#include <functional>
#include <map>

namespace tz {

class Level;
namespace detail {
struct SpawnerAccess;
}

/// Specialize it to have members of an ECS's own entity type filled in by `Spawn::read`.
template <class Handle>
struct EntityHandle;

template <>
struct EntityHandle<Entity> {
    static constexpr Entity from(Entity entity) { return entity; }
};

template <class T>
concept IsEntityHandle = requires { EntityHandle<T>::from(Entity::None); };

/// An object property. Only `Spawn::read` knows the entity; any other way of reading gives none.
template <IsEntityHandle T>
struct Conversion<T> {
    static std::optional<Mismatch> read(const Value& value, const Project*, T& out) {
        out = EntityHandle<T>::from(Entity::None);
        return expect_type(value, ValueType::Object);
    }
    static Value write(T, Project&) { return {ObjectId::None, {}}; }
};

/// The argument of a factory: an object, or a cell of a tile layer. Valid during the call.
struct TERRAZZO_API Spawn {
    Level& level;
    Entity entity;
    Entity parent; ///< The map's own entity, if the spawner has `on_map`.
    const Layer& layer;
    const Object* object; ///< Null for a cell.
    Point cell;           ///< For a cell.
    const TileRef& tile;  ///< The cell's or the object's, if any.
    Pose pose;

    /// The object's or else the tile's, with all that they inherit.
    PropertyView properties() const;
    /// The entity of the object that a property refers to; `None` if that is not spawned.
    Entity entity_of(std::string_view property) const;
    /// In game space.
    std::vector<Vec2> outline() const;

    /// The properties as a described struct, in which members of an entity type get the entities that they
    /// refer to. On a mismatch it returns no value, and reports a `Problem` event that names the object and
    /// the member.
    template <Described T>
    std::optional<T> read() const {
        return read<T>(properties());
    }
    /// Reads the members of a class value in the same way.
    template <Described T>
    std::optional<T> read(const PropertyView& from) const {
        T value{};
        if (const auto mismatch = detail::read_members(from, value)) {
            report(detail::make_mismatch_error(*mismatch));
            return {};
        }
        link_members(from, value);
        return value;
    }
    /// Reports a `Problem` event, with the location of this object or cell.
    void report(Diagnostic problem) const;

private:
    template <class T>
    static constexpr bool is_struct = Described<T> && std::is_class_v<T>;
    template <class T>
    static constexpr bool is_list =
        requires { requires std::same_as<T, std::vector<typename T::value_type>>; };

    Entity find_referenced_entity(const Value* value) const;

    template <class T>
    void link_references(const Value* value, const Project* project, T& out) const {
        if constexpr (IsEntityHandle<T>) {
            out = EntityHandle<T>::from(find_referenced_entity(value));
        } else if constexpr (is_struct<T>) {
            link_members(value ? properties_of(*value, project) : PropertyView(), out);
        } else if constexpr (is_list<T> && !std::same_as<T, std::vector<bool>>) {
            for (std::size_t i = 0; value && i < out.size(); ++i)
                link_references(&(*value->get_if<ValueList>())[i], project, out[i]);
        }
    }

    template <class T>
    void link_members([[maybe_unused]] const PropertyView& from, [[maybe_unused]] T& out) const {
        [[maybe_unused]] const auto link_member = [&]<class M>([[maybe_unused]] const M& field) {
            using Type = typename M::Type;
            if constexpr (IsEntityHandle<Type> || is_struct<Type> || is_list<Type>)
                link_references(from.find(field.name), from.project(), out.*field.pointer);
        };
        std::apply([&](const auto&... fields) { (link_member(fields), ...); }, describe(Tag<T>{}).members);
    }
};

/// May set tiles and remove entities, but not add or remove objects or layers. If it throws, its entity is
/// destroyed, the other factories still run, and the exception then reaches the caller.
using Factory = std::function<void(const Spawn&)>;

enum class Hidden { Skip, Spawn };

/// The factories for classes of objects and tiles. One serves any number of levels, on one thread. After its
/// destruction they no longer create or destroy entities.
class Spawner {
public:
    /// Whether hidden objects, and those of hidden layers, spawn too.
    Hidden hidden = Hidden::Skip;

    /// Creates one empty entity for each element. An element that stays `Entity::None` is reported as a
    /// `Problem`. Without this function, entities are numbered from 1.
    std::function<void(std::span<Entity>)> create;
    /// Called for each live entity that a level despawns.
    std::function<void(Entity)> destroy;
    /// Lets the game destroy entities by itself: one that is not alive counts as removed.
    std::function<bool(Entity)> alive;
    /// If set, each map has an entity too. Called by every `Level::spawn`, before any factory.
    std::function<void(Entity, Level&)> on_map;

    Spawner() = default;
    Spawner(const Spawner&) = delete;
    Spawner& operator=(const Spawner&) = delete;

    /// For the objects of a class. The level no longer draws them; `Level::sprite_of` lets the game do so.
    void on(std::string class_name, Factory factory) {
        object_factories_[std::move(class_name)] = std::move(factory);
    }
    /// For each cell whose tile is of a class. The tile stays in its layer, and removing it despawns the
    /// entity.
    void on_tile(std::string class_name, Factory factory) {
        tile_factories_[std::move(class_name)] = std::move(factory);
    }

private:
    friend struct detail::SpawnerAccess;
    using Factories = std::map<std::string, Factory, std::less<>>;

    Factories object_factories_;
    Factories tile_factories_;
    std::uint64_t last_entity_ = 0;
    std::shared_ptr<Spawner> self_{this, [](Spawner*) {}}; ///< Levels hold it weakly.
};

} // namespace tz
