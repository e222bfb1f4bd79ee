#pragma once

/// Casts and overlaps. A query with a number that is not finite finds nothing.

#include <terrazzo/base/export.hpp>
#include <terrazzo/collide/colliders.hpp>
#include <terrazzo/collide/shapes.hpp>

namespace tz {

/// A handle to a body of one `Bodies`. It has a generation, so it never refers to a later body.
enum class BodyId : std::uint64_t { None = 0 };

/// One shape that a query found: of a cell, an object or a body, or a blocked area if it has neither layer
/// nor body. The pointers are valid until the map is next edited; the ids stay valid.
struct TERRAZZO_API Collider {
    const Map* map = nullptr;       ///< Null for a body or a blocked area.
    const Layer* layer = nullptr;   ///< Null for a body or a blocked area.
    const Object* object = nullptr; ///< Null except on an object layer.
    Point cell;                     ///< On a tile layer.
    /// The tile's collision shape. Null if there is none, or it is a plain rectangle that fills the cell.
    const Object* shape = nullptr;
    Surface surface;
    LayerId layer_id = LayerId::None;
    ObjectId object_id = ObjectId::None;
    BodyId body = BodyId::None;
    std::uint64_t map_id = 0; ///< See `PlacedColliders::map_id`.

    /// Returns the tile of the cell or the object, if any.
    TileRef tile() const;
    /// Returns the properties of the object, or else of the cell's tile. A body has none.
    PropertyView properties() const;
    friend bool operator==(const Collider&, const Collider&) = default;
};

struct Contact {
    Vec2 point;
    Vec2 normal; ///< A unit vector out of the collider. Zero if a cast started inside it.
    Collider collider;
    Vec2 velocity; ///< Of the collider, in pixels per second, as of the last `Bodies::update`.
};

struct Hit : Contact {
    double fraction = 0; ///< Of the displacement, from 0 to 1.
};

/// Whether one-way platforms block what crosses them from above.
enum class Platforms : std::uint8_t { Block, Ignore };

struct CastFilter {
    Categories categories = all_categories;
    Platforms platforms = Platforms::Block;
    std::span<const BodyId> ignored_bodies;
};

/// Returns the first collider along a ray. Grazing a solid is a hit, so no ray passes between two tiles;
/// leaving the surface that it starts on is not. Sensors are never hit.
TERRAZZO_API std::optional<Hit> cast_ray(const CollisionSpace& space, Vec2 from, Vec2 displacement,
                                         const CastFilter& filter = {});
/// Return the first collider that blocks a moving shape. The shape slides freely along what it only touches.
TERRAZZO_API std::optional<Hit> cast_box(const CollisionSpace& space, const Rect& box, Vec2 displacement,
                                         const CastFilter& filter = {});
TERRAZZO_API std::optional<Hit> cast_shape(const CollisionSpace& space, const ActorShape& shape,
                                           Vec2 displacement, const CastFilter& filter = {});

struct OverlapFilter {
    Categories categories;
    std::span<const BodyId> ignored_bodies;

    OverlapFilter(Categories category_mask = all_categories, std::span<const BodyId> ignored = {})
        : categories(category_mask), ignored_bodies(ignored) {}
};

/// Returns the shapes of any type that contain `point`, edges included, each once.
TERRAZZO_API std::vector<Collider> overlaps(const CollisionSpace& space, Vec2 point,
                                            const OverlapFilter& filter = {});
/// Return the shapes of any type that penetrate a shape, each once. Touching is not enough.
TERRAZZO_API std::vector<Collider> overlaps(const CollisionSpace& space, const Rect& box,
                                            const OverlapFilter& filter = {});
TERRAZZO_API std::vector<Collider> overlaps(const CollisionSpace& space, const Circle& circle,
                                            const OverlapFilter& filter = {});
TERRAZZO_API std::vector<Collider> overlaps(const CollisionSpace& space, const Capsule& capsule,
                                            const OverlapFilter& filter = {});
/// As `overlaps`, but appends to `colliders`, whose capacity the caller can reuse.
TERRAZZO_API void collect_overlaps(const CollisionSpace& space, const ActorShape& shape,
                                   std::vector<Collider>& colliders, const OverlapFilter& filter = {});

} // namespace tz
