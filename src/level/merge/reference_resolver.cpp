#include "level/merge/reference_resolver.hpp"

#include "base/text.hpp"
#include "level/merge/field_diff.hpp"
#include "level/merge/matcher.hpp"
#include "level/merge/reference_encoder.hpp"
#include "level/merge/stable_hash.hpp"

#include <format>

namespace tz::level {
namespace {

using Origin = TilesetDiff::Origin;

struct TilesetCandidate {
    TilesetKey key;
    bool allows_weak_match = true;
};

std::uint64_t hash_geometry(const TilesetKey& key) {
    return hash_values(key.tile_size.width, key.tile_size.height, key.spacing, key.margin);
}

/// Includes the tilesets of templates, which a map does not list.
std::vector<std::shared_ptr<const Tileset>> list_used_tilesets(const MergeContext& context) {
    std::vector<std::shared_ptr<const Tileset>> tilesets;
    for (const Map* map : {&context.base, context.previous}) {
        if (!map)
            continue;
        tilesets.append_range(map->tilesets());
        for_each_object(*map, [&](const Object& object, const Layer&) {
            if (object.from_template && object.tile && !std::ranges::contains(tilesets, object.tile.tileset))
                tilesets.push_back(object.tile.tileset);
        });
    }
    return tilesets;
}

/// When an atlas image gains or loses columns, a tile keeps its row and column, so its id changes.
std::optional<TileId> translate_tile_id(TileId id, const TilesetDiff& diff, const Tileset& tileset) {
    const auto old_columns = static_cast<TileId>(diff.column_count);
    const auto new_columns = static_cast<TileId>(tileset.atlas_size().width);
    if (diff.column_count <= 0 || new_columns == 0 ||
        std::tie(diff.key.tile_size, diff.key.spacing, diff.key.margin) !=
            std::tie(tileset.tile_size, tileset.spacing, tileset.margin))
        return id;
    if (id % old_columns >= new_columns)
        return {};
    return id / old_columns * new_columns + id % old_columns;
}

/// True if the game has changed a field that determines the columns of the atlas.
bool has_own_columns(const TilesetDiff& diff) {
    return std::ranges::any_of(diff.patches, [](const Patch& patch) {
        return patch.name == "image" || patch.name == "tile_size" || patch.name == "spacing" ||
               patch.name == "margin";
    });
}

Diagnostic make_missing_tile_error(const TilesetDiff& diff, TileId id) {
    return make_error(ErrorCode::Conflict,
                      std::format("tileset {} no longer has tile {}", quote_text(diff.key.name), id));
}

} // namespace

ReferenceResolver::ReferenceResolver(const MapDiff& diff, const MergeContext& context)
    : ids(match_outline(*diff.outline, context.base)), diff_(diff), context_(context),
      tilesets_(diff.tilesets.size()), templates_(diff.templates.size()) {
    match_tilesets();
}

void ReferenceResolver::match_tilesets() {
    std::vector<TilesetCandidate> old_items;
    old_items.reserve(diff_.tilesets.size());
    for (const TilesetDiff& tileset : diff_.tilesets)
        old_items.push_back(
            {tileset.key, tileset.origin == Origin::Base || tileset.origin == Origin::Removed});
    std::vector<TilesetCandidate> new_items;
    for (const auto& tileset : context_.base.tilesets())
        new_items.push_back({make_tileset_key(*tileset)});

    Matcher<TilesetCandidate> matcher(old_items, new_items);
    using Item = const TilesetCandidate&;
    matcher.match_by(
        [](Item item) { return item.key.file.path.empty() ? 0 : hash_values(item.key.file.path); },
        UnequalCounts::PairInOrder);
    matcher.match_by(
        [](Item item) {
            return hash_values(item.key.name, item.key.image.path, hash_geometry(item.key),
                               item.key.metadata_hash);
        },
        UnequalCounts::PairInOrder);
    matcher.match_by(
        [](Item item) { return hash_values(item.key.name, item.key.image.path, hash_geometry(item.key)); });
    matcher.match_by([](Item item) {
        const bool has_key = item.allows_weak_match && !item.key.image.path.empty();
        return has_key ? hash_values(item.key.image.path, hash_geometry(item.key)) : 0;
    });
    matcher.match_by([](Item item) {
        // A collection's tile size is that of its largest image, so it changes as images are added.
        const std::uint64_t geometry = item.key.image.path.empty() ? 0 : hash_geometry(item.key);
        return item.allows_weak_match ? hash_values(item.key.name, geometry) : 0;
    });
    for (std::size_t i = 0; i < old_items.size(); ++i)
        if (const TilesetCandidate* match = matcher.find_match(i))
            tilesets_[i].in_base = context_.base.tilesets()[match - new_items.data()];
}

template <class T>
bool ReferenceResolver::apply_all(const std::vector<Patch>& patches, T& target) {
    const bool succeeded = ++recursion_depth_ <= context_.loader.options().limits.reference_depth &&
                           std::ranges::all_of(patches, [&](const Patch& patch) {
                               return apply_field_patch(patch, target, *this);
                           });
    --recursion_depth_;
    return succeeded;
}

ReferenceResolver::SharedTileset ReferenceResolver::find_or_load_tileset(const TilesetDiff& diff) {
    const std::string& path = diff.key.file.path;
    if (path.empty())
        return nullptr;
    // A tileset that the game added may come from a file system that the loader does not have.
    for (const Map* map : {&context_.base, diff.origin == Origin::Added ? context_.previous : nullptr})
        for (std::size_t i = 0; map && i < map->tilesets().size(); ++i)
            if (map->tilesets()[i]->path == path)
                return map->tilesets()[i];
    const auto loaded = context_.loader.load_tileset(native_path(path));
    return loaded ? *loaded : nullptr;
}

ReferenceResolver::SharedTileset ReferenceResolver::find_unknown_tileset(const TilesetDiff& diff,
                                                                         const TileReference& reference) {
    const TilesetKey& key = diff.key;
    if (!loaded_tilesets_)
        loaded_tilesets_ = list_used_tilesets(context_);
    for (const SharedTileset& tileset : *loaded_tilesets_)
        if (tileset->path == key.file.path && (!reference.existed || tileset->contains(reference.id)) &&
            (!key.file.path.empty() || (tileset->name == key.name && tileset->image.path == key.image.path)))
            return tileset;
    if (SharedTileset loaded = find_or_load_tileset(diff))
        return loaded;
    const auto has_name = [&](const SharedTileset& tileset) { return tileset->name == key.name; };
    return std::ranges::count_if(context_.base.tilesets(), has_name) == 1
               ? context_.base.find_tileset(key.name)
               : nullptr;
}

/// Applies the patches to a copy of `base`, or of `Tileset{}` if that is null.
ReferenceResolver::SharedTileset ReferenceResolver::build_tileset(const TilesetDiff& diff,
                                                                  const SharedTileset& base) {
    const auto built = std::make_shared<Tileset>(base ? *base : Tileset{});
    const PatchedAtlas outer_atlas =
        std::exchange(patched_atlas_, {base && !has_own_columns(diff) ? &diff : nullptr, base.get()});
    const bool succeeded = apply_all(diff.patches, *built);
    patched_atlas_ = outer_atlas;
    if (!succeeded)
        return nullptr;
    // Games compare tiles by tileset address, so an equal tileset that is already in use is preferred.
    if (context_.previous)
        for (const SharedTileset& tileset : context_.previous->tilesets())
            if (tileset->name == built->name && has_equal_fields(*tileset, *built))
                return tileset;
    return built;
}

bool ReferenceResolver::translate_patched_tile_id(TileId& id) {
    if (!patched_atlas_.diff)
        return true;
    const std::optional<TileId> translated =
        translate_tile_id(id, *patched_atlas_.diff, *patched_atlas_.base);
    if (!translated)
        tilesets_[patched_atlas_.diff - diff_.tilesets.data()].failure =
            make_missing_tile_error(*patched_atlas_.diff, id);
    id = translated.value_or(id);
    return translated.has_value();
}

std::shared_ptr<const Tileset> ReferenceResolver::resolve_tileset(std::size_t index) {
    TilesetEntry& entry = tilesets_[index];
    const TilesetDiff& diff = diff_.tilesets[index];
    if (!entry.resolved) {
        entry.resolved = nullptr;
        const SharedTileset found = entry.in_base ? entry.in_base : find_or_load_tileset(diff);
        const bool has_original =
            diff.origin == Origin::Base || diff.origin == Origin::Removed || !diff.key.file.path.empty();
        const bool needs_patches = !diff.patches.empty() && has_original == static_cast<bool>(found);
        entry.resolved = needs_patches ? build_tileset(diff, found) : found;
    }
    if (!*entry.resolved)
        failure_ = entry.failure.value_or(
            make_error(ErrorCode::Conflict,
                       std::format("the map no longer has the tileset {}", quote_text(diff.key.name))));
    return *entry.resolved;
}

std::optional<TileRef> ReferenceResolver::resolve_tile(const TileReference& reference) {
    if (reference.tileset_number == 0)
        return TileRef{};
    if (reference.tileset_number > tilesets_.size())
        return {};
    const std::size_t index = reference.tileset_number - 1;
    const TilesetDiff& diff = diff_.tilesets[index];
    if (diff.origin == Origin::Unknown)
        tilesets_[index].resolved = find_unknown_tileset(diff, reference);
    const SharedTileset tileset = resolve_tileset(index);
    if (!tileset)
        return {};
    if (!reference.existed)
        return TileRef{tileset, reference.id};
    const bool has_own_image = std::ranges::contains(diff.patches, "image", &Patch::name);
    const std::optional<TileId> id =
        has_own_image ? reference.id : translate_tile_id(reference.id, diff, *tileset);
    if (id && tileset->contains(*id))
        return TileRef{tileset, *id};
    failure_ = make_missing_tile_error(diff, reference.id);
    return {};
}

std::shared_ptr<const Template> ReferenceResolver::resolve_template(std::size_t index) {
    if (index >= templates_.size())
        return nullptr;
    if (!templates_[index]) {
        templates_[index] = nullptr;
        const auto built = std::make_shared<Template>();
        if (!apply_all(diff_.templates[index], *built)) {
            templates_[index].reset();
            return nullptr;
        }
        const auto loaded = context_.loader.load_template(native_path(built->path));
        templates_[index] = loaded ? *loaded : built;
        if (loaded && !(*loaded)->placeholder)
            saved_template_objects_.try_emplace(loaded->get(), built->object);
    }
    return *templates_[index];
}

void ReferenceResolver::update_inherited_fields(Object& instance) const {
    const auto entry = saved_template_objects_.find(instance.from_template.get());
    if (entry == saved_template_objects_.end())
        return;
    const Object& saved = entry->second;
    const Object& current = instance.from_template->object;
    // A game may edit a field without setting its flag in `overrides`.
    const auto inherit = [&](bool is_overridden, auto... members) {
        if (!is_overridden && ((instance.*members == saved.*members) && ...))
            ((instance.*members = current.*members), ...);
    };
    const Overrides& overrides = instance.overrides;
    inherit(overrides.name, &Object::name);
    inherit(overrides.size, &Object::size);
    inherit(overrides.rotation, &Object::rotation);
    inherit(overrides.opacity, &Object::opacity);
    inherit(overrides.visible, &Object::visible);
    inherit(overrides.shape, &Object::shape, &Object::points);
    inherit(overrides.tile, &Object::flips);
    // `saved.tile` may refer to the game's edited version of the same tileset.
    if (!saved.tile || !current.tile || saved.tile.id != current.tile.id ||
        saved.tile.tileset->path != current.tile.tileset->path)
        inherit(overrides.tile, &Object::tile);
    if (!overrides.text &&
        (instance.text && saved.text ? *instance.text == *saved.text : instance.text == saved.text))
        instance.text = current.text;
}

Diagnostic ReferenceResolver::take_failure() {
    return std::exchange(failure_, {})
        .value_or(make_error(ErrorCode::CorruptData, "a saved value is malformed"));
}

} // namespace tz::level
