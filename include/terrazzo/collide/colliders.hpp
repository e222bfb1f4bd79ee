#pragma once

#include <terrazzo/base/export.hpp>
#include <terrazzo/collide/space.hpp>
#include <terrazzo/grid/grid.hpp>
#include <terrazzo/surface/options.hpp>

#include <limits>
#include <memory>
#include <span>

namespace tz {

namespace detail {
class ColliderState;
}

enum class ObjectCollision : std::uint8_t { Enabled, Disabled };

/// A convex part of a solid shape, in map space.
struct SolidPart {
    Rect bounds;
    Few<Vec2> points; ///< A clockwise polygon, or a line if there are two. Empty if the part equals `bounds`.
    IntRect cells;    ///< If not empty, the part is exactly these cells of the grid.
    Point cell;       ///< On a tile layer: the cell of its tile, or the first of `cells`.
    Categories category = 0;
    LayerId layer_id = LayerId::None;
    ObjectId object_id = ObjectId::None;
    CollisionType type = CollisionType::Solid; ///< `Platform` for the top edge of a one-way platform.
};

/// The collision shapes of one map, in map space. Each query first synchronizes with the map and builds the
/// chunks that it needs, so it requires exclusive access. Threads share the `CollisionView` that `sync`
/// returns.
///
/// A chunk here is a rectangle of map space, `Chunk::side` cell sizes on each axis, and contains all layers.
/// On an orthogonal map it coincides with a chunk of the tile layers.
class TERRAZZO_API Colliders {
public:
    /// A shape whose bounds cover more chunks than this is stored unsplit, in `oversized_chunk`.
    static constexpr std::int64_t max_chunks_per_shape = 1 << 16;
    static constexpr Point oversized_chunk{(std::numeric_limits<int>::min)(),
                                           (std::numeric_limits<int>::min)()};

    /// Refers to `map`, which may be edited or assigned to at any time between queries.
    explicit Colliders(const Map& map, CollisionOptions options = {});
    Colliders(Map&&, CollisionOptions = {}) = delete;
    Colliders(Colliders&&) noexcept;
    Colliders& operator=(Colliders&&) noexcept;
    ~Colliders();

    const Map& map() const;
    const CollisionOptions& options() const;
    /// Refers to a moved, copied or different map. Chunks with equal geometry are not reported as changed.
    void set_map(const Map& map);
    void set_map(Map&&) = delete;

    /// Excludes an object from these colliders, or includes it again, without editing the map. Takes constant
    /// time, and persists across `set_map`.
    void set_object_collision(ObjectId id, ObjectCollision collision);
    void enable_all_objects();

    /// Reads the shapes of the map's tiles and objects now rather than in the first query, for example on a
    /// loading thread.
    void prepare();
    /// As `CollisionSpace::sync`.
    CollisionView sync() { return CollisionSpace(*this).sync(); }
    CollisionView sync(std::span<const Rect> areas) { return CollisionSpace(*this).sync(areas); }

    /// Limits `CollisionGeometry` to the chunks that overlap `areas`, in map space, and frees all other
    /// chunks. A query elsewhere is still answered, from chunks that are cached until the next call. Cheap to
    /// call each frame.
    void set_focus(std::span<const Rect> areas);
    /// Extends the focus to the whole map.
    void clear_focus();
    std::size_t built_chunk_count() const;

    /// Returns the most obstructive type among the tiles in `cell`.
    CollisionType type_at(Point cell);
    /// Returns the number of objects and distinct tiles that lack a shape because it is not finite, or is a
    /// polygon with thousands of self-intersections. Such a polygon of a tile counts once a query has reached
    /// it.
    std::size_t left_out_count();

    /// Synchronizes with the map, and returns a revision that changes whenever a collider may have.
    const Revision& get_revision();
    /// Returns areas of map space that contain every change after `seen`, or no value if any area may have
    /// changed.
    std::optional<std::vector<Rect>> find_changed_areas(const Revision& seen);
    /// Appends the parts of type `Solid` that overlap or touch `area` to `parts`. It builds no chunk. If
    /// `min_type` is `Platform`, it also appends the top edges of platforms.
    void collect_solids(const Rect& area, std::vector<SolidPart>& parts,
                        CollisionType min_type = CollisionType::Solid);

    /// Makes queries on these colliders alone also find `bodies`, which may be null. A `Level` attaches its
    /// own.
    void attach_bodies(const Bodies* bodies) { bodies_ = bodies; }

private:
    friend class CollisionSpace;
    friend class detail::ColliderState;

    std::unique_ptr<detail::ColliderState> state_;
    const Bodies* bodies_ = nullptr;
};

inline CollisionSpace::CollisionSpace(Colliders& colliders)
    : single_map_{&colliders}, bodies_(colliders.bodies_) {}

} // namespace tz
