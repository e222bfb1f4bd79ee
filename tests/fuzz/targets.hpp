#pragma once

#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace tz::fuzz {

/// A fuzz target, run by both libFuzzer and the mutation tests.
struct Target {
    std::string_view name;
    /// Returns whether the input was accepted, and throws if an invariant is violated.
    bool (*run)(std::string_view input);
    /// Inputs that it accepts.
    std::vector<std::string> (*seeds)();
};

std::span<const Target> targets();

inline void require(bool condition, std::string_view invariant, std::string_view detail = {}) {
    if (!condition)
        throw std::logic_error("invariant violated: " + std::string(invariant) + '\n' + std::string(detail));
}

bool read_map(std::string_view input);
bool read_tileset(std::string_view input);
bool read_template(std::string_view input);
bool read_world(std::string_view input);
bool read_project(std::string_view input);
bool read_image(std::string_view input);
/// Draws, collides with, searches, paints on, saves and reloads a map.
bool play_map(std::string_view input);
/// A list of rules or a rule map, which is then applied.
bool apply_rules(std::string_view input);

/// A byte each for the form, the width and the height of a layer, and then its data.
bool decode_cells(std::string_view input);
std::vector<std::string> cell_seeds();

/// Corrects the checksum first, so that the content is reached.
bool restore_snapshot(std::string_view input);
std::vector<std::string> snapshot_seeds();

} // namespace tz::fuzz
