#include "level/snapshot/map_identity.hpp"

#include "base/paths.hpp"
#include "base/text.hpp"
#include "level/merge/map_outline.hpp"
#include "level/merge/stable_hash.hpp"

#include <terrazzo/format/load.hpp>

#include <ranges>

namespace tz::level {
namespace {

constexpr std::size_t max_cell_samples = 24;
constexpr std::size_t max_object_samples = 12;
constexpr std::size_t sampled_chunks_per_layer = 4;

std::uint32_t hash_object(const Object& object) {
    return static_cast<std::uint32_t>(hash_values(object.name, object.class_name, object.position));
}

std::uint32_t hash_layer_name(const Layer& layer) {
    return static_cast<std::uint32_t>(hash_values(layer.name));
}

/// Takes one cell for each distinct tile, so that a background that many maps share has little weight.
std::vector<CellSample> sample_cells(const Map& map) {
    std::vector<CellSample> samples;
    for_each_layer(map.layers, [&](const Layer& layer, const LayerStyle&) {
        if (!layer.tiles())
            return;
        std::vector<bool> is_sampled(map.palette().size());
        is_sampled[0] = true;
        for (const Point position : sample_chunks(*layer.tiles(), sampled_chunks_per_layer))
            for (int i = 0; const Cell cell : layer.tiles()->chunk(position)->cells) {
                if (!is_sampled[cell.index()])
                    samples.push_back(
                        {hash_layer_name(layer),
                         Chunk::area(position).position() + Point{i % Chunk::side, i / Chunk::side},
                         map.tile(cell).id});
                is_sampled[cell.index()] = true;
                ++i;
            }
    });
    return sample_evenly(samples, max_cell_samples);
}

std::vector<std::uint32_t> hash_objects(const Map& map) {
    std::vector<std::uint32_t> hashes;
    for_each_object(map, [&](const Object& object, const Layer&) { hashes.push_back(hash_object(object)); });
    return hashes;
}

/// True if the map has more than half of the saved samples.
bool has_similar_content(const MapIdentity& saved, const Map& map) {
    const auto has_cell = [&](const CellSample& sample) {
        bool found = false;
        for_each_layer(map.layers, [&](const Layer& layer, const LayerStyle&) {
            const Cell cell = layer.tiles() ? layer.tiles()->at(sample.cell) : Cell{};
            found = found || (!cell.empty() && map.tile(cell).id == sample.tile &&
                              hash_layer_name(layer) == sample.layer_name_hash);
        });
        return found;
    };
    std::vector<std::uint32_t> hashes = hash_objects(map);
    std::ranges::sort(hashes);
    const auto has_object = [&](std::uint32_t hash) { return std::ranges::binary_search(hashes, hash); };
    const std::size_t sample_count = saved.cells.size() + saved.object_hashes.size();
    const auto match_count =
        std::ranges::count_if(saved.cells, has_cell) + std::ranges::count_if(saved.object_hashes, has_object);
    return sample_count == 0 || std::cmp_greater(2 * match_count, sample_count);
}

/// Returns the directories of the absolute form of `path`, innermost first.
std::vector<std::string> list_directories(const std::string& path) {
    const std::string absolute = to_absolute_path(path);
    std::vector<std::string> directories;
    for (std::string_view rest = get_directory(absolute); !rest.empty();)
        directories.emplace_back(consume_until('/', rest));
    std::ranges::reverse(directories);
    return directories;
}

int compute_relative_depth(const Map& map) {
    const std::string path = to_absolute_path(map.path);
    std::string_view common = get_directory(path);
    std::vector<std::string> files = dependencies(map);
    if (map.project && !map.project->path.empty())
        files.push_back(map.project->path);
    for (const std::string& file : files) {
        const std::string absolute = to_absolute_path(file);
        common = get_directory({common.begin(), std::ranges::mismatch(common, absolute).in1});
    }
    return static_cast<int>(std::ranges::count(std::string_view(path).substr(common.size()), '/'));
}

/// True if the saved path, or its last directories in place of the current ones, leads to another file.
bool has_better_candidate(const std::string& saved_path, const std::string& current_path,
                          const FileSystem& files) {
    const auto is_other_file = [&](const std::string& path) {
        return to_absolute_path(path) != to_absolute_path(current_path) && files.read(path, 0);
    };
    std::string relative(get_file_name(saved_path));
    for (const std::string& directory : list_directories(saved_path) | std::views::take(8)) {
        relative = directory + '/' + relative;
        std::string ascent;
        for (auto depth = std::ranges::count(relative, '/'); depth > 0; --depth)
            ascent += "../";
        if (is_other_file(resolve_path(current_path, ascent + relative)))
            return true;
    }
    return is_other_file(saved_path);
}

std::string get_stem(const std::string& path) {
    return to_path_string(native_path(path).stem());
}

} // namespace

MapIdentity make_identity(const Map& map) {
    return {map.path, compute_relative_depth(map), sample_cells(map),
            sample_evenly(hash_objects(map), max_object_samples)};
}

bool is_same_map(const MapIdentity& saved, const MapIdentity& current, const Map& map,
                 const FileSystem& files) {
    if (saved.relative_depth < 0)
        return saved.path == get_stem(current.path);
    if (get_stem(saved.path) != get_stem(current.path))
        return false;
    const std::vector<std::string> saved_directories = list_directories(saved.path);
    const std::vector<std::string> current_directories = list_directories(current.path);
    if (saved_directories == current_directories)
        return true;
    const int depth = std::min(saved.relative_depth, current.relative_depth);
    const bool has_same_relative_path = std::ranges::equal(saved_directories | std::views::take(depth),
                                                           current_directories | std::views::take(depth));
    // If the saved map still seems to exist elsewhere, only a copy of the whole game is accepted.
    if (has_better_candidate(saved.path, current.path, files))
        return has_same_relative_path && has_similar_content(saved, map);
    return has_same_relative_path || has_similar_content(saved, map);
}

} // namespace tz::level
