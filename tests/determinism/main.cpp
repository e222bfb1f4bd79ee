/// Checks that this platform computes the same bits as every other. It needs no threads, exceptions or fonts.
///
/// After an intended change of results, update `expected_hash`, and run with --write-snapshot.

#include "determinism/scenarios.hpp"

#include <terrazzo/format/save.hpp>
#include <terrazzo/model/edit.hpp>

#include <cinttypes>

namespace tz::test {
namespace {

constexpr std::uint64_t expected_hash = 0x9FD9920D821C1CF8;
constexpr const char* snapshot_path = "tests/determinism/platformer.snapshot";

/// Prints the hash of each scenario, to show where two platforms diverge.
void check_hash() {
    Hasher hasher;
    for (const auto& [name, hash_scenario] :
         {std::pair{"loading", &hash_loading}, std::pair{"collision", &hash_collision},
          std::pair{"paths", &hash_paths}, std::pair{"automapping", &hash_automapping},
          std::pair{"terrain", &hash_terrain}, std::pair{"frames", &hash_frames}}) {
        Hasher scenario_hasher;
        hash_scenario(scenario_hasher);
        std::printf("%-12s 0x%016" PRIX64 "\n", name, scenario_hasher.get_value());
        hasher.add(scenario_hasher.get_value());
    }
    std::printf("%-12s 0x%016" PRIX64 "\n", "all", hasher.get_value());
    require(hasher.get_value() == expected_hash, "the hash differs from expected_hash");
}

Level make_edited_level() {
    Random random;
    Level level = load_platformer();
    Map& map = level.map();
    for (int i = 0; i < 40; ++i) {
        const TileRef tile{map.tilesets()[0], static_cast<TileId>(random.generate_index(64))};
        require(static_cast<bool>(
                    set_tile(map, "Ground", random.generate_cell(map.layout.size), tile, Flips::Horizontal)),
                "the tile must exist");
    }
    Object object;
    object.name = "caf\xC3\xA9";
    object.position = random.generate_position({-100, -100, 200, 200});
    object.properties = {{"count", {-7}}, {"weight", {0.1}}, {"tint", {Color{1, 2, 250, 128}}}};
    require_value(add_object(map, "Entities", object));
    require(move_object(map, ObjectId{2}, {1.0 / 3, -1e9}) && map.remove_object(ObjectId{5}),
            "the objects must exist");
    map.find_layer("Water")->style.opacity = 0.3;
    level.update(std::chrono::milliseconds(1234));
    return level;
}

/// Every platform writes the bytes of the stored snapshot and restores them, so each restores those of every
/// other.
void check_snapshot(const Level& edited, const std::string& written) {
    const std::string stored = require_value(disk_file_system()->read(snapshot_path, FileSystem::whole_file));
    require(written == stored, "the snapshot differs from platformer.snapshot");
    // Another machine has the map at another path.
    Level restored = require_value(load_level(std::filesystem::absolute(native_path(edited.map().path))));
    require(require_value(restored.restore(stored)) == "game data", "the game's data must be restored");
    require(format_map(restored.map()) == format_map(edited.map()),
            "the restored map differs from the edited one");
}

} // namespace
} // namespace tz::test

int main(int argc, char** argv) {
    using namespace tz::test;
    // A snapshot contains the path of its map.
    std::error_code error;
    std::filesystem::current_path(tz::native_path(TERRAZZO_SOURCE_DIR), error);
    require(!error, "cannot enter " TERRAZZO_SOURCE_DIR);
    const tz::Level edited = make_edited_level();
    const std::string snapshot = edited.snapshot("game data");
    if (argc > 1 && std::string_view(argv[1]) == "--write-snapshot")
        require(static_cast<bool>(tz::save_text(snapshot, tz::native_path(snapshot_path))),
                "cannot write the snapshot");
    check_snapshot(edited, snapshot);
    check_hash();
}
