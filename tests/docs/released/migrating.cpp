#include <terrazzo/terrazzo.hpp>

bool is_lava(const tz::Map& map, const tz::TileLayer& ground, tz::Vec2 point) {
    const tz::Cell cell = ground.at(tz::Grid(map.layout).cell_at(point));
    return tz::properties_of(map.tile(cell), map.project.get()).get_or("lava", false);
}
