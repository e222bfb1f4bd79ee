#include "diff_image.hpp"

#include <terrazzo/grid/grid.hpp>
#include <terrazzo/grid/space.hpp>
#include <terrazzo/image/picture.hpp>

namespace tz::cli {
namespace {

constexpr int max_panel_side = 2048;
constexpr int min_panel_side = 512;
constexpr int panel_gap = 8;
/// Above this count, a layer's changed cells are outlined by one box.
constexpr std::size_t max_outlined_cell_count = 100'000;

/// A copy of one version, with a layer that outlines the changes.
class OutlinedMap {
public:
    OutlinedMap(Map version, Color color) : map_(std::move(version)), grid_(map_.layout) {
        map_.ensure_unique_ids();
        for_each_layer(map_.layers, [&](const Layer& layer, const LayerStyle& style) {
            offsets_[layer.id] = style.offset;
        });
        map_.add_layer({"Changes", ObjectLayer()}).objects()->color = color;
    }

    const Map& map() const { return map_; }
    const IntRect& changed_area() const { return changed_area_; }

    void outline_cells(LayerId layer, std::span<const Point> cells) {
        if (!map_.find_layer(layer))
            return;
        IntRect box;
        for (const Point cell : cells) {
            box = united(box, {cell.x, cell.y, 1, 1});
            if (const Few<Vec2> corners = grid_.outline(cell); cells.size() <= max_outlined_cell_count)
                add_outline({corners.begin(), corners.end()}, layer);
        }
        if (cells.size() > max_outlined_cell_count)
            add_box(to_rect(grid_.bounds(box)), layer);
    }

    void outline_object(ObjectId id) {
        const FoundObject object = map_.find_object(id);
        if (!object)
            return;
        std::vector<Vec2> points = GameSpace().outline(grid_, *object);
        if (points.size() > 1)
            return add_outline(std::move(points), object.layer_id);
        const Vec2 center = grid_.object_to_map(object->position);
        add_box({center.x - 4, center.y - 4, 8, 8}, object.layer_id);
    }

private:
    void add_box(const Rect& box, LayerId layer) {
        add_outline(
            {{box.x, box.y}, {box.right(), box.y}, {box.right(), box.bottom()}, {box.x, box.bottom()}},
            layer);
    }

    /// `points` are in the map space of `layer`.
    void add_outline(std::vector<Vec2> points, LayerId layer) {
        for (Vec2& point : points) {
            point = point + offsets_.at(layer);
            changed_area_ = united(changed_area_, {floor_to_int(point.x), floor_to_int(point.y), 1, 1});
            point = grid_.map_to_object(point);
        }
        map_.add_object(*map_.layers.back().objects(),
                        {.shape = Shape::Polygon, .points = std::move(points)});
    }

    Map map_;
    Grid grid_;
    std::unordered_map<LayerId, Vec2> offsets_;
    IntRect changed_area_;
};

void copy_panel(const Image& panel, int left, Image& target) {
    for (int y = 0; y < panel.size().height; ++y)
        std::copy_n(&panel[{0, y}], panel.size().width, &target[{left, y}]);
}

} // namespace

Result<Image> draw_changes(const Map& before, const Map& after, std::span<const MapChange> changes,
                           const LoadOptions& options) {
    OutlinedMap old_map(before, {255, 0, 0, 255});
    OutlinedMap new_map(after, {0, 255, 0, 255});
    bool affects_entire_map = false;
    std::pair<ObjectId, ObjectId> previous_object{};
    for (const MapChange& change : changes) {
        const std::pair object(change.old_object, change.new_object);
        if (std::exchange(previous_object, object) != object) {
            old_map.outline_object(change.old_object);
            new_map.outline_object(change.new_object);
        }
        old_map.outline_cells(change.old_layer, change.cells);
        new_map.outline_cells(change.new_layer, change.cells);
        affects_entire_map = affects_entire_map || (change.cells.empty() && object == decltype(object){});
    }
    std::array pictures{Picture(old_map.map()), Picture(new_map.map())};
    const IntRect changed_area = united(old_map.changed_area(), new_map.changed_area());
    const IntRect map_area = united(united(pictures[0].area, pictures[1].area), changed_area);
    const int margin = 4 * std::max(after.layout.tile_size.width, after.layout.tile_size.height);
    const IntRect area = affects_entire_map || changed_area.empty()
                             ? map_area
                             : intersection(changed_area.grown(margin), map_area);
    const int side = std::max({area.width, area.height, 1});
    const double scale = side > max_panel_side ? static_cast<double>(max_panel_side) / side
                                               : std::max(1, min_panel_side / side);

    const ImageCache images(options);
    Image image;
    std::vector<Diagnostic> warnings;
    for (int left = 0; Picture& picture : pictures) {
        picture.area = area;
        picture.scale = {scale, scale};
        picture.sampling = scale < 1 ? Sampling::Smooth : Sampling::Nearest;
        const Result<Image> panel = picture.render(images);
        if (!panel)
            return panel.error();
        if (left == 0)
            image = Image({2 * panel->size().width + panel_gap, panel->size().height});
        copy_panel(*panel, left, image);
        left += panel->size().width + panel_gap;
        warnings.append_range(panel.warnings());
    }
    return {std::move(image), std::move(warnings)};
}

} // namespace tz::cli
