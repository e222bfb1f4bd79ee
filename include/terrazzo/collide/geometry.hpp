#pragma once

/// Colliders as plain data, for any physics engine and for debug drawing. All of it is in map space.

#include <terrazzo/base/export.hpp>
#include <terrazzo/collide/colliders.hpp>
#include <terrazzo/grid/grid.hpp>

#include <unordered_map>

namespace tz {

/// Part of the boundary of merged shapes. The solid is on its right, so with y down it runs clockwise around
/// a solid and counterclockwise around a hole. A platform gives only its top, from left to right.
struct Outline {
    std::vector<Vec2> points;
    bool closed = false;    ///< The last point joins the first.
    bool two_sided = false; ///< It comes from polylines, and has no inside.
    /// If a chunk's border splits it: the adjacent points of the neighboring chunks' outlines.
    std::optional<Vec2> before;
    std::optional<Vec2> after;
    Surface surface;

    friend bool operator==(const Outline&, const Outline&) = default;
};

struct MergedRect {
    Rect rect;
    Surface surface;

    friend bool operator==(const MergedRect&, const MergedRect&) = default;
};

/// Three to eight points, clockwise.
struct ConvexPiece {
    Few<Vec2> points;
    Surface surface;

    friend bool operator==(const ConvexPiece& a, const ConvexPiece& b) {
        return std::ranges::equal(a.points, b.points) && a.surface == b.surface;
    }
};

/// One shape as it was drawn: clockwise if closed, and possibly concave.
struct UnmergedShape {
    std::vector<Vec2> points;
    bool closed = true;
    Surface surface;
    LayerId layer = LayerId::None;
    ObjectId object = ObjectId::None; ///< On an object layer.
    Point cell;                       ///< On a tile layer.

    friend bool operator==(const UnmergedShape&, const UnmergedShape&) = default;
};

enum class GeometryForm : std::uint8_t {
    Outlines,
    Rectangles, ///< Axis-aligned rectangles are merged; other shapes come as convex pieces, polylines as
                ///< outlines.
    Convex,     ///< The same, with the merged rectangles as convex pieces too.
    Shapes,
};

/// The form for each type of shape.
struct GeometryForms {
    GeometryForm solids = GeometryForm::Outlines;
    GeometryForm platforms = solids;
    GeometryForm sensors = solids;
};

struct ChunkGeometry {
    Point chunk; ///< `Colliders::oversized_chunk` for the shapes that are too large to split into chunks.
    Rect
        area; ///< Pieces and shapes belong to the chunk that contains their center, and may extend beyond it.
    std::vector<Outline> outlines;
    std::vector<MergedRect> rectangles;
    std::vector<ConvexPiece> pieces;
    std::vector<UnmergedShape> shapes;

    bool empty() const { return outlines.empty() && rectangles.empty() && pieces.empty() && shapes.empty(); }
    friend bool operator==(const ChunkGeometry&, const ChunkGeometry&) = default;
};

/// A chunk that changed is in both lists, so process `removed` first.
struct GeometryChanges {
    std::vector<ChunkGeometry> removed;
    std::vector<const ChunkGeometry*> added; ///< Each is valid until it is reported as removed.
};

/// The geometry of a map's colliders within their focus. Any number of these may track one `Colliders`.
class TERRAZZO_API CollisionGeometry {
public:
    explicit CollisionGeometry(const GeometryForms& forms = {}) : forms_(forms) {}

    /// Returns the changes since the last call, or all chunks on the first call. The cost of an edit depends
    /// on the edited chunks, not on the size of the map.
    GeometryChanges update(Colliders& colliders);
    /// As of the last `update`, row by row. None is empty.
    std::vector<const ChunkGeometry*> chunks() const;

private:
    struct CachedChunk {
        ChunkGeometry geometry;
        std::uint64_t serial = 0;
    };

    void update_chunk(detail::ColliderState& store, Point chunk, GeometryChanges& changes);

    GeometryForms forms_;
    std::unordered_map<std::uint64_t, CachedChunk> chunks_;
    Revision revision_;
    Revision focus_revision_;
};

/// Builds the outlines of every chunk that overlaps `area`, translated by the offsets of their maps. For
/// overlays.
TERRAZZO_API std::vector<Outline> outlines_in(const CollisionSpace& space, const Rect& area);

} // namespace tz
