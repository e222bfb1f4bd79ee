#include <terrazzo/terrazzo.hpp>

tz::Result<tz::Map> load_mod(const std::filesystem::path& folder) {
    return tz::load_map(folder / "level.tmx", {.files = tz::rooted_file_system(folder),
                                               .limits = {.file_bytes = 16 << 20, .cells = 1 << 22}});
}
