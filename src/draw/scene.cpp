#include <terrazzo/draw/scene.hpp>

#include "draw/anchor_shifts.hpp"
#include "draw/image_layer.hpp"
#include "draw/layer_batches.hpp"
#include "draw/layer_selection.hpp"
#include "draw/tile_batch.hpp"
#include "draw/tile_quad.hpp"
#include "draw/y_sort.hpp"

#include <terrazzo/grid/object_index.hpp>
#include <terrazzo/model/map_observer.hpp>

#include <format>
#include <map>
#include <set>

namespace tz {
namespace {

using draw::LayerDrawState;

/// Bounds the memory of a batch of sorted tiles, to about a million cells.
constexpr std::int64_t max_batch_chunk_count = 1024;
/// Bounds the memory of a scene whose objects are invalidated while it is not drawn.
constexpr std::size_t max_invalidated_object_count = 4096;

std::chrono::milliseconds to_milliseconds(std::chrono::duration<double> time) {
    // The epsilon keeps a sum of steps such as 0.1 s from being truncated to the previous millisecond.
    return std::chrono::milliseconds(static_cast<std::int64_t>(time.count() * 1000 + 1e-6));
}

/// Returns `layer_bounds` if they are no larger than the view, so that scrolling over the maps of a world
/// rebuilds no batch, and otherwise `visible_area`.
Rect fit_to_small_layer(const Rect& visible_area, const Rect& layer_bounds) {
    return layer_bounds.width <= visible_area.width && layer_bounds.height <= visible_area.height
               ? layer_bounds
               : visible_area;
}

/// The arguments of one `Scene::draw` call.
struct FrameContext {
    DrawList& list;
    const View& view;
    const DrawOptions& options;
    draw::YSorter& sorter;
};

/// A position among the layers at which sprites are drawn.
struct SpriteGroup {
    std::string_view layer_name; ///< Their `Sprite::above_layer`.
    std::size_t rank = 0;        ///< Groups are drawn by ascending rank.
};

} // namespace

class Scene::State {
public:
    const Map* map;
    std::chrono::duration<double> time{};
    Animations animations;
    draw::ObjectFilters filters;
    draw::LayerSelection selection;
    draw::YSorter sorter;
    DrawList frame_list;
    std::vector<ObjectId> invalidated_objects;
    std::map<std::uint64_t, ImageRef> sprite_markers; ///< Missing-tile markers by size, for `make_sprite`.
    std::vector<Diagnostic> warnings;
    std::vector<SpriteGroup> sprite_groups;
    std::uint64_t region_edit_count = 0;

    explicit State(const Map& source) : map(&source), palette_(Grid(source.layout)) {}

    void invalidate_batches() {
        batches_.clear();
        invalidated_objects.clear();
        searchable_batch_count_ = 0;
    }
    void invalidate_palette() { map_observer_ = {}; }

    void sync_palette() {
        if (map_observer_.poll_change(*map)) {
            palette_ = TileAppearanceTable(Grid(map->layout));
            invalidate_batches();
            anchor_shifts_ = {};
        }
        while (palette_.size() < map->palette().size()) {
            const TileRef& tile = map->palette()[palette_.size()];
            palette_.extend_bounds(palette_.add(tile, draw::compute_relative_box(palette_.grid(), tile),
                                                Flips::None, 1, animations));
        }
        palette_.animate(to_milliseconds(time));
    }

    void begin_frame(const FrameContext& frame) {
        sync_palette();
        frame.list.add_dependency(map->palette_revision());
        selection.select(*map, frame.options);
        if (batches_.size() > selection.map_layer_count())
            invalidate_batches();
        searchable_batch_count_ = batches_.size();
        for (const ObjectId id : invalidated_objects)
            if (const FoundObject found = map->find_object(id))
                if (draw::LayerBatches* batches = find_batches(found.layer->objects()->revision()))
                    batches->invalidate_object(found.layer->objects()->get_slot(*found));
        invalidated_objects.clear();
        next_layer_index_ = 0;
        tile_extent_ = {};
        for (const draw::SelectedLayer& selected : selection.layers())
            if (const TileLayer* tiles = selected.layer->tiles())
                tile_extent_ = united(tile_extent_, tiles->extent());
    }

    std::size_t get_sorted_end_index() const {
        return selection.sorted_end_index().value_or(selection.layers().size());
    }

    /// Fills `sprite_groups` in drawing order, without the groups whose layer is outside the range.
    void collect_sprite_groups(std::span<const PlacedScene> scenes, const DrawOptions& options) {
        constexpr std::size_t top_rank = SIZE_MAX - 1;
        constexpr std::size_t omitted_rank = SIZE_MAX;
        const auto compute_rank = [&](std::string_view name) {
            for (const PlacedScene& placed : scenes)
                if (const Layer* layer = placed.scene->map().find_layer(name)) {
                    const std::optional<std::size_t> end =
                        placed.scene->state_->selection.find_end_index(layer);
                    return end ? 2 * *end + 1 : omitted_rank;
                }
            check_layer_name(name, "Sprite::above_layer", scenes);
            return options.layers.to.layer.empty() ? top_rank : omitted_rank;
        };
        sprite_groups.assign(1, {{}, selection.sorted_end_index() ? 2 * get_sorted_end_index() : top_rank});
        for (const Sprite& sprite : options.sprites)
            if (!sprite.above_layer.empty() &&
                !std::ranges::contains(sprite_groups, sprite.above_layer, &SpriteGroup::layer_name))
                sprite_groups.push_back({sprite.above_layer, compute_rank(sprite.above_layer)});
        std::erase_if(sprite_groups, [](const SpriteGroup& group) { return group.rank == omitted_rank; });
        std::ranges::sort(sprite_groups, {},
                          [](const SpriteGroup& group) { return std::pair(group.rank, group.layer_name); });
    }

    /// Appends the layers before `end_index` that this frame lacks so far. The y-sorted ones go to its
    /// sorter.
    void add_layers_until(const FrameContext& frame, std::size_t end_index, Vec2 offset) {
        if (end_index <= next_layer_index_)
            return;
        const auto layers =
            selection.layers().first(end_index).subspan(std::exchange(next_layer_index_, end_index));
        const View& view = frame.view;
        const Rect visible_area = view.visible_area();
        const Vec2 eye = view.eye.value_or(visible_area.center()) - offset + map->parallax_origin;
        for (const auto& [layer, style, flash, sorting, fading] : layers) {
            const Vec2 layer_offset =
                offset + style.offset + (frame.options.parallax ? style.parallax_shift(eye) : Vec2{});
            const LayerDrawState state{map,
                                       &palette_.grid(),
                                       layer,
                                       layer_offset,
                                       view.to_screen.moved(view.to_screen.direction(layer_offset)),
                                       view.viewport,
                                       {style.tint, flash, static_cast<float>(style.opacity), style.blend},
                                       fading ? fading->faded_regions : std::span<const draw::FadedRegion>()};
            if (const Rect area = visible_area.moved(-layer_offset);
                is_finite(area) && is_finite(state.to_screen.origin))
                add_layer(frame, state, area,
                          {.animations = &animations,
                           .filters = &filters,
                           .sorting = sorting,
                           .objects = frame.options.objects,
                           .region_version = fading ? fading->region_version : 0});
        }
    }

    /// Adds one warning for each `name` that is a layer in none of `scenes`.
    void check_layer_name(std::string_view name, std::string_view parameter,
                          std::span<const PlacedScene> scenes) {
        const auto has_layer = [&](const PlacedScene& placed) {
            return placed.scene->map().find_layer(name);
        };
        if (reported_names_.contains(name) || std::ranges::any_of(scenes, has_layer))
            return;
        reported_names_.emplace(name);
        warnings.push_back(make_warning(ErrorCode::NotFound,
                                        std::format("layer \"{}\" in {} does not exist", name, parameter),
                                        {scenes.size() == 1 ? map->path : std::string()}));
    }

private:
    void add_layer(const FrameContext& frame, const LayerDrawState& state, const Rect& area,
                   draw::BatchOptions options) {
        if (state.layer->image())
            return draw::add_image_layer(frame.list, state, area);
        const TileLayer* tiles = state.layer->tiles();
        const Revision& revision = tiles ? tiles->revision() : state.layer->objects()->revision();
        frame.list.add_dependency(revision);
        if (!tiles)
            return add_batch(frame, state, revision, area, options);
        options.anchor_shifts = anchor_shifts_.get(*map, *state.layer, selection.map_layer_count());
        const DrawCells cells = draw::find_visible_cells(area, *tiles, palette_, options.anchor_shifts);
        const bool is_sorted = options.sorting != Sorting::AsInTiled;
        const std::int64_t chunk_count = std::min(Chunk::covering(cells.cells).size().area(),
                                                  static_cast<std::int64_t>(tiles->chunk_count()));
        if ((is_sorted && chunk_count <= max_batch_chunk_count) || !state.faded_regions.empty()) {
            if (!cells.cells.empty())
                add_batch(frame, state, revision, fit_to_small_layer(area, cells.get_bounds(tiles->extent())),
                          options);
            return;
        }
        // A layer stays in the list while any other is visible, so that a renderer's cached stack of layers
        // keeps its members as the view scrolls.
        if (tiles->chunk_count() > 0 &&
            !intersection(palette_.grid().cells_anchored_in(cells.anchors), tile_extent_).empty())
            frame.list.add(state.make_command(cells));
        if (is_sorted)
            sort_tiles_near_sprites(frame, state, cells, options);
    }

    /// For a layer with too many visible cells to sort: draws those that overlap a sprite again, in order.
    void sort_tiles_near_sprites(const FrameContext& frame, const LayerDrawState& state,
                                 const DrawCells& cells, const draw::BatchOptions& options) {
        std::vector<DrawCells> areas;
        for (const Sprite& sprite : frame.options.sprites)
            if (const Rect area = sprite.quad.bounds().moved(sprite.position - state.offset); is_finite(area))
                if (const DrawCells selected = cells.select_area(area);
                    Chunk::covering(selected.cells).size().area() <= max_batch_chunk_count)
                    areas.push_back(selected);
        auto batch = std::make_shared<draw::Batch>(draw::Batch{{}, TileAppearanceTable(*state.grid)});
        draw::fill_tile_batch(*batch, areas, state, options);
        batch->appearances.animate(palette_.time());
        frame.sorter.add(state, *batch);
        frame.list.keep_alive(std::move(batch));
    }

    void add_batch(const FrameContext& frame, const LayerDrawState& state, const Revision& revision,
                   Rect area, draw::BatchOptions options) {
        if (const ObjectLayer* objects = state.layer->objects()) {
            if (objects->empty())
                return;
            options.order = objects->draw_order;
            if (options.objects == ObjectKinds::All)
                area = area.grown(draw::shape_margin * area.width / state.clip.width);
            const std::optional<Rect>& extent = ObjectIndex::get_synchronized(*objects, *state.grid).extent();
            if (!extent || !extent->grown(1).overlaps(area))
                return;
            area = fit_to_small_layer(area, *extent);
        }
        draw::LayerBatches* batches = find_batches(revision);
        std::shared_ptr<draw::Batch> batch =
            (batches ? *batches : batches_.emplace_back(revision)).get_batch(area, state, options, palette_);
        if (batch->instances.empty())
            return;
        if (options.sorting != Sorting::AsInTiled)
            frame.sorter.add(state, *batch);
        else
            batch->append_commands(frame.list, state, 0, batch->instances.size());
        frame.list.keep_alive(std::move(batch));
    }

    /// Layers are drawn in the same order every frame, so the search starts after the previous result.
    draw::LayerBatches* find_batches(const Revision& layer_revision) {
        for (std::size_t attempt = 0; attempt < searchable_batch_count_; ++attempt) {
            search_cursor_ = search_cursor_ + 1 < searchable_batch_count_ ? search_cursor_ + 1 : 0;
            if (batches_[search_cursor_].belongs_to(layer_revision))
                return &batches_[search_cursor_];
        }
        return nullptr;
    }

    MapObserver map_observer_;
    TileAppearanceTable palette_;
    std::vector<draw::LayerBatches> batches_;
    /// The size of `batches_` at the start of the frame. No layer is drawn twice in one frame.
    std::size_t searchable_batch_count_ = 0;
    std::size_t search_cursor_ = 0;
    std::size_t next_layer_index_ = 0; ///< Into `selection.layers()`.
    IntRect tile_extent_;              ///< Contains the cells of all selected layers.
    draw::AnchorShiftCache anchor_shifts_;
    std::set<std::string, std::less<>> reported_names_;
};

Scene::Scene(const Map& map) : state_(std::make_unique<State>(map)) {}
Scene::Scene(Scene&&) noexcept = default;
Scene& Scene::operator=(Scene&&) noexcept = default;
Scene::~Scene() = default;

const Map& Scene::map() const {
    return *state_->map;
}

void Scene::set_map(const Map& map) {
    state_->map = &map;
}

void Scene::prepare() {
    state_->sync_palette();
    const Grid grid(map().layout);
    for_each_layer(map().layers, [&](const Layer& layer, const LayerStyle& style) {
        if (style.visible && layer.objects())
            ObjectIndex::get_synchronized(*layer.objects(), grid);
    });
}

std::chrono::duration<double> Scene::time() const {
    return state_->time;
}

void Scene::set_time(std::chrono::duration<double> time) {
    constexpr double max_seconds = 1e12;
    state_->time = std::chrono::duration<double>(time.count() > 0 ? std::min(time.count(), max_seconds) : 0);
}

TileRef Scene::get_current_frame(const TileRef& tile) const {
    const std::span<const Frame> frames = state_->animations.get_frames(tile);
    return frames.empty()
               ? tile
               : TileRef{tile.tileset, frames[find_active_frame(frames, to_milliseconds(time())).index].tile};
}

std::optional<Sprite> Scene::make_sprite(const Object& object, Vec2 position) const {
    if (!object.tile)
        return {};
    const Grid grid(map().layout);
    const TileBox box = draw::compute_relative_box(grid, object);
    const TileRef tile = get_current_frame(object.tile);
    const ImageRef* marker = nullptr;
    if (draw::is_tile_missing(*tile.tileset, tile.id)) {
        const ImageRef image = draw::make_missing_tile_marker(box);
        marker =
            &state_->sprite_markers.try_emplace(to_hash_key({image.size.width, image.size.height}), image)
                 .first->second;
    }
    Quad quad = draw::make_tile_quad(grid, box, tile, object.flips, marker);
    quad.opacity = static_cast<float>(object.opacity);
    return Sprite{position, quad};
}

Sprite Scene::make_tile_sprite(const TileRef& tile, Vec2 position) const {
    Sprite sprite = make_sprite(Object{.tile = tile}, position).value_or(Sprite{position, {&white_pixel()}});
    const Rect bounds = sprite.quad.bounds();
    sprite.quad.transform.origin -= Vec2{bounds.center().x, bounds.bottom()};
    return sprite;
}

void Scene::set_region_opacity(std::string_view layer, const IntRect& cells, float opacity) {
    draw::LayerSettings& settings = state_->selection.get_settings(layer, "set_region_opacity");
    const auto found = std::ranges::find(settings.faded_regions, cells, &draw::FadedRegion::cells);
    opacity = opacity > 0 ? std::min(opacity, 1.0F) : 0;
    if (opacity == (found != settings.faded_regions.end() ? found->opacity : 1))
        return;
    std::erase_if(settings.faded_regions,
                  [&](const draw::FadedRegion& region) { return region.cells == cells; });
    if (opacity < 1)
        settings.faded_regions.push_back({cells, opacity});
    settings.region_version = ++state_->region_edit_count;
}

void Scene::set_animation(const TileRef& tile, std::vector<Frame> frames) {
    state_->animations.set_frames(tile, std::move(frames));
    state_->invalidate_palette();
}

void Scene::set_flash(std::string_view layer, Color color) {
    state_->selection.get_settings(layer, "set_flash").flash = color;
}

void Scene::set_sorting(std::string_view layer, Sorting sorting) {
    state_->selection.get_settings(layer, "set_sorting").sorting = sorting;
}

void Scene::hide_objects(ObjectFilter is_hidden) {
    state_->filters.game = std::move(is_hidden);
    state_->invalidate_batches();
}

void Scene::set_owner_filter(ObjectFilter is_hidden) {
    state_->filters.owner = std::move(is_hidden);
    state_->invalidate_batches();
}

void Scene::invalidate_object(ObjectId id) {
    state_->invalidated_objects.push_back(id);
    if (state_->invalidated_objects.size() > max_invalidated_object_count)
        state_->invalidate_batches();
}

std::vector<Diagnostic> Scene::take_warnings() {
    return std::exchange(state_->warnings, {});
}

void Scene::draw(DrawList& list, const View& view, const DrawOptions& options) {
    const PlacedScene placed{this};
    draw(list, {&placed, 1}, view, options);
}

void Scene::draw(DrawList& list, std::span<const PlacedScene> scenes, const View& view,
                 const DrawOptions& options) {
    if (!view.is_drawable())
        return;
    const auto with_background = std::ranges::find_if(
        scenes, [](const PlacedScene& placed) { return placed.scene->map().background.has_value(); });
    if (options.background && options.layers.from.layer.empty() && with_background != scenes.end())
        list.add({DrawFill{*with_background->scene->map().background}, {}, view.viewport});

    if (scenes.empty()) {
        draw::YSorter sorter;
        sorter.begin_frame(options.sprites);
        return sorter.append(list, view, {});
    }

    State& first = *scenes.front().scene->state_;
    const FrameContext frame{list, view, options, first.sorter};
    frame.sorter.begin_frame(options.sprites);
    for (const PlacedScene& placed : scenes) {
        State& state = *placed.scene->state_;
        state.begin_frame(frame);
        for (const draw::LayerSettings& settings : state.selection.settings())
            if (!settings.layer)
                state.check_layer_name(settings.name, settings.setter_name, scenes);
    }
    first.collect_sprite_groups(scenes, options);
    bool has_merged_layers = false;
    for (const SpriteGroup& group : first.sprite_groups) {
        for (const auto& [scene, offset] : scenes) {
            State& state = *scene->state_;
            const std::size_t limit =
                has_merged_layers ? state.selection.layers().size() : state.get_sorted_end_index();
            const Layer* layer = group.layer_name.empty() ? nullptr : state.map->find_layer(group.layer_name);
            state.add_layers_until(
                frame, std::min(limit, state.selection.find_end_index(layer).value_or(limit)), offset);
        }
        frame.sorter.append(list, view, group.layer_name);
        has_merged_layers = has_merged_layers || group.layer_name.empty();
    }
    for (const auto& [scene, offset] : scenes)
        scene->state_->add_layers_until(frame, scene->state_->selection.layers().size(), offset);
    for (const std::string_view name : {options.layers.from.layer, options.layers.to.layer})
        if (!name.empty())
            first.check_layer_name(name, "LayerRange", scenes);
}

const DrawList& Scene::frame(const Camera& camera, const DrawOptions& options) {
    state_->frame_list.clear();
    draw(state_->frame_list, camera.view(), options);
    return state_->frame_list;
}

} // namespace tz
