/// Tiled's CSV export: one file of tile ids for each tile layer.
#include "format/write/writer.hpp"

#include "base/text.hpp"

#include <terrazzo/grid/bounds.hpp>

#include <set>

namespace tz {
namespace {

struct NamedLayer {
    const Layer* layer;
    std::string suffix; ///< The names of its groups and its own name, each after an underscore.
};

void list_tile_layers(const std::vector<Layer>& layers, const std::string& group_suffix,
                      std::vector<NamedLayer>& result) {
    const auto is_reserved = [](unsigned char c) {
        return c < ' ' || std::string_view("<>:\"/\\|?*").contains(static_cast<char>(c));
    };
    for (const Layer& layer : layers) {
        std::string suffix = group_suffix + '_' + layer.name;
        std::ranges::replace_if(suffix, is_reserved, '_');
        if (layer.tiles())
            result.push_back({&layer, suffix});
        else if (layer.group())
            list_tile_layers(layer.group()->layers, suffix, result);
    }
}

/// Returns the text of the tile's property "name", which replaces its id.
std::optional<std::string> find_tile_name(const TileRef& tile) {
    const Value* name = tile.data() ? tile.data()->properties.find("name") : nullptr;
    if (name && name->get_if<std::string>())
        return *name->get_if<std::string>();
    if (name && name->get_if<int>())
        return std::to_string(*name->get_if<int>());
    return {};
}

std::string format_csv_layer(format::Writer& out, const Map& map, const Layer& layer) {
    const TileLayer& tiles = *layer.tiles();
    const IntRect area = map.layout.infinite ? compute_block_bounds(layer)
                                             : IntRect{layer.position.x, layer.position.y, tiles.size.width,
                                                       tiles.size.height};
    if (area.size().area() > out.limits().cells)
        out.fail(ErrorCode::LimitExceeded,
                 format_limit_error("the file would have too many cells", "cells", out.limits().cells));
    std::string text;
    for (int y = area.y; y < area.bottom() && !out.failed(); ++y) {
        for (int x = area.x; x < area.right() && !out.failed(); ++x) {
            const Cell cell = tiles.at({x, y});
            const TileRef& tile = map.tile(cell);
            const auto id = static_cast<std::int32_t>(tile.id | static_cast<std::uint32_t>(cell.flips())
                                                                    << Cell::index_bits);
            const std::string field = find_tile_name(tile).value_or(std::to_string(tile ? id : -1));
            out.count_bytes(field.size() + 1);
            text.append(field) += x + 1 < area.right() ? ',' : '\n';
        }
    }
    return text;
}

} // namespace

Result<std::vector<OutputFile>> csv_texts(const Map& map, const std::filesystem::path& path,
                                          const SaveOptions& options) {
    std::vector<NamedLayer> layers;
    list_tile_layers(map.layers, {}, layers);
    format::Writer out({path}, options, {});
    if (layers.empty())
        out.fail(ErrorCode::Unsupported, "CSV holds only tile layers, and the map has none");
    std::vector<OutputFile> files;
    std::set<std::string> used_suffixes;
    for (const auto& [layer, suffix] : layers) {
        out.location = "layer " + quote_text(layer->name);
        const std::filesystem::path layer_path =
            layers.size() == 1 ? path : path.parent_path() / ((path.stem() += native_path(suffix)) += ".csv");
        if (!used_suffixes.insert(suffix).second)
            out.fail(ErrorCode::Unsupported, "two layers would be written to " +
                                                 quote_text(to_path_string(layer_path)) + "; rename one");
        files.push_back({layer_path, format_csv_layer(out, map, *layer)});
    }
    if (out.failed())
        return *out.error();
    return files;
}

} // namespace tz
