#include <terrazzo/terrazzo.hpp>

tz::Result<> publish(const tz::Map& map) {
    return tz::save_map(map, "build/level.tmj", {.encoding = tz::Encoding::Zstd, .embed_tilesets = true});
}
