#pragma once

#include "determinism/hasher.hpp"

#include <terrazzo/level/level.hpp>

#include <cstdio>
#include <cstdlib>

namespace tz::test {

/// Ends the test, which uses no exceptions, unless `condition` is true.
inline void require(bool condition, const std::string& message) {
    if (condition)
        return;
    std::fprintf(stderr, "FAILED: %s\n", message.c_str());
    std::exit(1);
}

template <class T>
T require_value(Result<T> result) {
    require(static_cast<bool>(result), result ? "" : result.error().text());
    return std::move(*result);
}

/// The text of `map` with uncompressed cells, since compressors differ between versions.
std::string format_map(const Map& map);
Level load_platformer();

void hash_loading(Hasher& hasher);
void hash_collision(Hasher& hasher);
void hash_paths(Hasher& hasher);
void hash_automapping(Hasher& hasher);
void hash_terrain(Hasher& hasher);
void hash_frames(Hasher& hasher);

} // namespace tz::test
