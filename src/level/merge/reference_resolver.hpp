#pragma once

#include "level/merge/map_diff.hpp"

namespace tz::level {

/// Turns a diff's references to tiles, templates and objects into those of the map that it is applied to.
class ReferenceResolver {
public:
    IdMapping ids;

    ReferenceResolver(const MapDiff& diff, const MergeContext& context);

    /// Returns the version in `context.base` of the tileset at `index` in the diff's table, or null.
    const std::shared_ptr<const Tileset>& find_base_tileset(std::size_t index) const {
        return tilesets_[index].in_base;
    }
    /// Returns the tileset at `index` with its patches applied, loading or building it if necessary.
    std::shared_ptr<const Tileset> resolve_tileset(std::size_t index);
    std::optional<TileRef> resolve_tile(const TileReference& reference);
    /// Converts `id`, which occurs in the patches of the tileset that is being built, to the current columns
    /// of its atlas. Returns false if the atlas has lost the tile's column.
    bool translate_patched_tile_id(TileId& id);
    std::shared_ptr<const Template> resolve_template(std::size_t index);
    /// Gives an added instance the current values of the fields that it took from the diff's version of its
    /// template.
    void update_inherited_fields(Object& instance) const;

    /// Returns why the last call that gave no result failed. If none has, the diff itself is malformed.
    Diagnostic take_failure();

private:
    using SharedTileset = std::shared_ptr<const Tileset>;

    struct TilesetEntry {
        SharedTileset in_base;
        std::optional<SharedTileset> resolved; ///< Holds null during resolution, which breaks cycles.
        std::optional<Diagnostic> failure;     ///< Set if its patches refer to a tile that no longer exists.
    };

    struct PatchedAtlas {
        const TilesetDiff* diff = nullptr; ///< Null if tile ids need no translation.
        const Tileset* base = nullptr;
    };

    void match_tilesets();
    SharedTileset find_or_load_tileset(const TilesetDiff& diff);
    SharedTileset find_unknown_tileset(const TilesetDiff& diff, const TileReference& reference);
    SharedTileset build_tileset(const TilesetDiff& diff, const SharedTileset& base);
    template <class T>
    bool apply_all(const std::vector<Patch>& patches, T& target);

    const MapDiff& diff_;
    const MergeContext& context_;
    std::vector<TilesetEntry> tilesets_;
    std::optional<std::vector<SharedTileset>> loaded_tilesets_; ///< All that the context's maps use.
    std::vector<std::optional<std::shared_ptr<const Template>>> templates_;
    /// By the current version of a template, its object as the diff has it.
    std::unordered_map<const Template*, Object> saved_template_objects_;
    PatchedAtlas patched_atlas_;
    std::optional<Diagnostic> failure_;
    int recursion_depth_ = 0;
};

} // namespace tz::level
