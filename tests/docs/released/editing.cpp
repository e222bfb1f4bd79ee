#include <terrazzo/terrazzo.hpp>

tz::Result<> dig(tz::Level& level, tz::Vec2 cursor) {
    const tz::TileRef hole{level.map().find_tileset("terrain"), 12};
    return tz::set_tile(level.map(), "Ground", level.cell_at(cursor), hole);
}

tz::Result<> save_game(const tz::Level& level, const std::string& player) {
    return tz::save_text(level.snapshot(player), "slot1.save");
}

tz::Result<std::string> load_game(tz::Level& level) {
    const tz::Result<std::string> saved = tz::disk_file_system()->read("slot1.save", tz::FileSystem::whole_file);
    return saved ? level.restore(*saved, tz::Entities::Respawn) : saved.error();
}
