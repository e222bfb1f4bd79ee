#include "c/handles.hpp"

#include <terrazzo/grid/grid.hpp>

using namespace tz;
using namespace tz::c;

namespace {

template <class T, class Output>
void copy_elements(const Few<T>& values, Output* output, size_t* count) {
    std::ranges::copy_n(to_c_array(values.begin()), static_cast<std::ptrdiff_t>(values.size()), output);
    *count = values.size();
}
} // namespace

tz_status tz_map_get_cell_at(const tz_map* map, tz_vec2 point, tz_point* cell) {
    return run(TZ_CHECK(map, is_finite(point), cell),
               [&] { *cell = to_c(Grid(map->get().layout).cell_at(from_c(point))); });
}

tz_status tz_map_get_cell_center(const tz_map* map, tz_point cell, tz_vec2* center) {
    return run(TZ_CHECK(map, is_cell(cell), center),
               [&] { *center = to_c(Grid(map->get().layout).center(from_c(cell))); });
}

tz_status tz_map_get_cell_outline(const tz_map* map, tz_point cell, tz_vec2 points[6], size_t* count) {
    return run(TZ_CHECK(map, is_cell(cell), points, count),
               [&] { copy_elements(Grid(map->get().layout).outline(from_c(cell)), points, count); });
}

tz_status tz_map_get_cell_neighbors(const tz_map* map, tz_point cell, tz_point neighbors[6], size_t* count) {
    return run(TZ_CHECK(map, is_cell(cell), neighbors, count),
               [&] { copy_elements(Grid(map->get().layout).neighbors(from_c(cell)), neighbors, count); });
}

tz_status tz_map_get_object_projection(const tz_map* map, tz_transform* projection) {
    return run(TZ_CHECK(map, projection),
               [&] { *projection = to_c(Grid(map->get().layout).object_projection()); });
}

tz_vec2 tz_transform_point(tz_transform transform, tz_vec2 point) {
    return to_c(from_c(transform)(from_c(point)));
}

tz_transform tz_invert_transform(tz_transform transform) {
    return to_c(from_c(transform).inverse());
}
