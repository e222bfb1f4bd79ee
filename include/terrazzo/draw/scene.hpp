#pragma once

#include <terrazzo/base/export.hpp>
#include <terrazzo/draw/camera.hpp>
#include <terrazzo/draw/draw_list.hpp>
#include <terrazzo/model/diagnostic.hpp>

#include <chrono>
#include <functional>
#include <memory>
#include <span>
#include <string_view>

namespace tz {

/// Which layers to draw, by name or path. A group includes its descendants. A layer that a map lacks is
/// treated as above its top layer. The names are not copied.
struct LayerRange {
    /// The boundary just below or just above a layer; with no name, the bottom or the top of the map.
    struct Edge {
        enum class Side { Below, Above };
        std::string_view layer;
        Side side = Side::Below;
    };

    Edge from{{}, Edge::Side::Below};
    Edge to{{}, Edge::Side::Above};

    static LayerRange only(std::string_view layer) { return between(layer, layer); }
    /// Both are included.
    static LayerRange between(std::string_view lowest, std::string_view highest) {
        return {{lowest, Edge::Side::Below}, {highest, Edge::Side::Above}};
    }
    static LayerRange below(std::string_view layer) { return {.to = {layer, Edge::Side::Below}}; }
    static LayerRange above(std::string_view layer) { return {.from = {layer, Edge::Side::Above}}; }
};

/// A quad of the game's, drawn among the y-sorted layers.
struct Sprite {
    Vec2 position; ///< The ground contact point, in the view's space. Its y is the sort key.
    Quad
        quad; ///< Relative to `position`. If it has no image, the list gets a `DrawCustom` with `id` instead.
    std::uint64_t id = 0;
    Paint paint;
    Flips flips = Flips::None; ///< Applied about the center of the quad. `Flips::Rotate120` is ignored.
    /// If not empty, the layer or group directly above which the sprite is drawn, instead of among the
    /// y-sorted layers. The sprite is omitted if that layer is outside the `LayerRange`. The name is not
    /// copied.
    std::string_view above_layer;
};

/// Which objects are drawn.
enum class ObjectKinds { Tiles, TilesAndText, All };

struct DrawOptions {
    LayerRange layers;
    /// In any order. They go among the range's y-sorted layers or, if it has none, on top.
    std::span<const Sprite> sprites;
    ObjectKinds objects = ObjectKinds::TilesAndText;
    bool background = true; ///< Start with the map's background color, if the range starts at the bottom.
    bool parallax = true;
    bool y_sorting = true;
};

enum class Sorting {
    AsInTiled,
    ByY,
    /// As `ByY`, but the cells of a tile layer that share edges form a structure, which sorts by its lowest
    /// tile.
    ByStructure,
};

/// Returns true for an object that must not be drawn.
using ObjectFilter = std::function<bool(const Object&)>;

class Scene;

/// One of several maps that are drawn together.
struct PlacedScene {
    Scene* scene = nullptr;
    Vec2 offset; ///< The map's origin in the view's space.
};

/// Builds draw lists from a map. It owns the animation clock and caches, which it synchronizes with the map's
/// edits. Use it from one thread at a time.
class TERRAZZO_API Scene {
public:
    /// `map` must keep its address while the scene uses it.
    explicit Scene(const Map& map);
    explicit Scene(Map&&) = delete;
    Scene(Scene&&) noexcept;
    Scene& operator=(Scene&&) noexcept;
    ~Scene();

    const Map& map() const;
    /// Draws another map from now on, with the same clock and settings.
    void set_map(const Map& map);
    void set_map(Map&&) = delete;
    /// Does the view-independent work of the first frame, for example on a loading thread.
    void prepare();

    void advance(std::chrono::duration<double> elapsed) { set_time(time() + elapsed); }
    std::chrono::duration<double> time() const;
    void set_time(std::chrono::duration<double> time);
    /// Adds or replaces a tile's animation, in this scene only. Empty `frames` make the tile static.
    void set_animation(const TileRef& tile, std::vector<Frame> frames);

    /// Returns the frame of the tile's animation at `time()`, or `tile` if it is static.
    TileRef get_current_frame(const TileRef& tile) const;
    /// Returns a sprite at `position` with the appearance of a tile object in its current animation frame, or
    /// nothing if `object` has no tile. The sprite is valid while the scene and the tileset are.
    std::optional<Sprite> make_sprite(const Object& object, Vec2 position) const;
    /// Returns a sprite of `tile` in its current animation frame, with its bottom center at `position`.
    Sprite make_tile_sprite(const TileRef& tile, Vec2 position) const;
    /// Multiplies the opacity of the tiles in `cells` of a tile layer, or of each one in a group, in this
    /// scene only. A later call with the same `cells` replaces the value, and 1 removes the region.
    void set_region_opacity(std::string_view layer, const IntRect& cells, float opacity);
    /// Interpolates a layer or group toward `color`, by its alpha. `transparent` disables the flash.
    void set_flash(std::string_view layer, Color color);
    /// Overrides the `ysort` and `ysort_structures` properties of a layer or group. The y-sorted layers of a
    /// range are drawn together, at the position of the topmost. A tile sorts by the bottom of its cell, or
    /// by the center of a diamond or hexagon, and a tile object by its lowest point; a `ysort_offset`
    /// property is added to the sort key, in pixels.
    void set_sorting(std::string_view layer, Sorting sorting);
    /// Sets the game's object filter. Its result is cached while the object is near the view and unedited, so
    /// call this again, or `invalidate_object`, when a result changes.
    void hide_objects(ObjectFilter is_hidden);
    /// Sets a second filter, independent of `hide_objects`. A `Level` uses it to hide spawned objects.
    void set_owner_filter(ObjectFilter is_hidden);
    /// Re-evaluates both filters for one object in the next frame, in constant time.
    void invalidate_object(ObjectId id);

    /// Returns the warnings since the last call. A layer name in a setter, a `Sprite` or a `LayerRange`
    /// gives one warning if no drawn map has it. When several scenes are drawn together, the first one
    /// reports the range.
    std::vector<Diagnostic> take_warnings();

    /// Appends the visible part of the map to `list`.
    void draw(DrawList& list, const View& view, const DrawOptions& options = {});
    /// Appends several maps in order, with y-sorting across their borders.
    static void draw(DrawList& list, std::span<const PlacedScene> scenes, const View& view,
                     const DrawOptions& options = {});
    /// Returns the scene's own list, rebuilt for `camera`. It is valid until the next call.
    const DrawList& frame(const Camera& camera, const DrawOptions& options = {});

private:
    class State;
    std::unique_ptr<State> state_;
};

} // namespace tz
