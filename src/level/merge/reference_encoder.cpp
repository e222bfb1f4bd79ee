#include "level/merge/reference_encoder.hpp"

#include "level/merge/field_diff.hpp"
#include "level/merge/stable_hash.hpp"
#include "model/interface/tileset_identity.hpp"

namespace tz::level {
namespace {

/// Returns the tileset of `edited` that is `tileset` of `base`, or that has replaced it; null if it was
/// removed.
const Tileset* find_edited_tileset(const std::shared_ptr<const Tileset>& tileset, const Map& base,
                                   const Map& edited) {
    if (std::ranges::contains(edited.tilesets(), tileset))
        return tileset.get();
    const auto is_new = [&](const auto& candidate) {
        return !std::ranges::contains(base.tilesets(), candidate);
    };
    // `Map::replace_tileset` keeps the palette indices.
    for (std::size_t i = 0; i < base.palette().size() && i < edited.palette().size(); ++i)
        if (const TileRef& tile = edited.palette()[i];
            base.palette()[i] == TileRef{tileset, tile.id} && tile && is_new(tile.tileset))
            return tile.tileset.get();
    for (const auto& candidate : edited.tilesets())
        if (is_new(candidate) && model::is_same_tileset(*tileset, *candidate, model::TilesetMatch::Origin))
            return candidate.get();
    return nullptr;
}

void hash_properties(const Properties& properties, StableHash& hash) {
    for (const auto& [name, value] : properties) {
        hash.add(name);
        std::visit(
            [&](const auto& data) {
                if constexpr (requires { hash.add(data); })
                    hash.add(data);
            },
            value.data);
    }
}

std::uint64_t hash_metadata(const Tileset& tileset) {
    StableHash hash;
    hash.add(
        hash_values(tileset.class_name, to_vec2(tileset.tile_offset), tileset.image.color_key.has_value()));
    hash_properties(tileset.properties, hash);
    for (const Tile& tile : tileset.tiles) {
        hash.add(hash_values(tile.id, tile.class_name, tile.animation.size(), tile.collision != nullptr));
        hash_properties(tile.properties, hash);
    }
    return hash.value();
}

} // namespace

TilesetKey make_tileset_key(const Tileset& tileset) {
    return {tileset.name,    {tileset.path}, {tileset.image.path},  tileset.tile_size,
            tileset.spacing, tileset.margin, hash_metadata(tileset)};
}

ReferenceEncoder::ReferenceEncoder(const Map& base, const Map& edited, MapDiff& diff,
                                   const FindOriginalTileset& find_original)
    : diff_(diff) {
    std::vector<const Tileset*> edited_versions;
    for (const auto& tileset : base.tilesets()) {
        const std::uint32_t number = add_tileset(*tileset, TilesetDiff::Origin::Base);
        const Tileset* version = find_edited_tileset(tileset, base, edited);
        if (version && tileset_numbers_.try_emplace(version, number).first->second != number)
            version = nullptr;
        edited_versions.push_back(version);
    }
    for (const auto& tileset : edited.tilesets())
        add_tileset(*tileset, TilesetDiff::Origin::Added);
    for (std::size_t i = 0; i < edited_versions.size(); ++i) {
        if (!edited_versions[i]) {
            diff.tilesets[i].origin = TilesetDiff::Origin::Removed;
        } else if (edited_versions[i] != base.tilesets()[i].get()) {
            std::vector<Patch> patches = diff_fields(*base.tilesets()[i], *edited_versions[i], *this);
            diff.tilesets[i].patches = std::move(patches);
            diff.tilesets[i].column_count = edited_versions[i]->atlas_size().width;
        }
    }
    for (const auto& tileset : edited.tilesets()) {
        const std::size_t index = tileset_numbers_.at(tileset.get()) - 1;
        if (diff.tilesets[index].origin != TilesetDiff::Origin::Added || tileset->path.empty())
            continue;
        if (const auto original = find_original(tileset); original && original != tileset) {
            std::vector<Patch> patches = diff_fields(*original, *tileset, *this);
            diff.tilesets[index].patches = std::move(patches);
        }
    }
}

std::uint32_t ReferenceEncoder::add_tileset(const Tileset& tileset, TilesetDiff::Origin origin) {
    const auto [entry, is_new] = tileset_numbers_.try_emplace(&tileset, diff_.tilesets.size() + 1);
    const std::uint32_t number = entry->second;
    if (!is_new)
        return number;
    diff_.tilesets.push_back({make_tileset_key(tileset), origin, tileset.atlas_size().width});
    if (origin != TilesetDiff::Origin::Base && tileset.path.empty()) {
        // A collision shape can be a tile object, so this may add further tilesets.
        std::vector<Patch> definition = diff_fields(Tileset{}, tileset, *this);
        diff_.tilesets[number - 1].patches = std::move(definition);
    }
    return number;
}

TileReference ReferenceEncoder::encode_tile(const TileRef& tile) {
    if (!tile)
        return {};
    return {add_tileset(*tile.tileset, TilesetDiff::Origin::Referenced), tile.id,
            tile.tileset->contains(tile.id)};
}

int ReferenceEncoder::encode_template(const Template& object_template) {
    const auto [entry, is_new] = template_indices_.try_emplace(&object_template, diff_.templates.size());
    const int index = entry->second;
    if (is_new) {
        diff_.templates.emplace_back();
        std::vector<Patch> definition = diff_fields(Template{}, object_template, *this);
        diff_.templates[index] = std::move(definition);
    }
    return index;
}

} // namespace tz::level
