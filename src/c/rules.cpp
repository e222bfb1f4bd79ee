#include "c/handles.hpp"

#include <terrazzo/rules/automap.hpp>
#include <terrazzo/rules/stamp.hpp>
#include <terrazzo/rules/terrain.hpp>

using namespace tz;
using namespace tz::c;

struct tz_rules {
    RuleSet value;
    DiagnosticList warnings;
};

struct tz_terrain_brush {
    TerrainSet set;
    TerrainBrush value;
    Painted painted;

    bool has_terrain(std::uint8_t terrain) const { return terrain <= set.wang_set().colors.size(); }
};

namespace {

/// Calls `paint(Map&, TileLayer&, TerrainOptions)`, and stores its result in `brush`.
template <class Paint>
Check paint_terrain(tz_terrain_brush& brush, tz_map& map, tz_layer_id layer,
                    const tz_terrain_options* nullable_options, tz_terrain_result* result,
                    const Paint& paint) {
    Map& target = map.edit();
    Layer* output = target.find_layer(LayerId{layer});
    TZ_REQUIRE(require_layer(output, TZ_LAYER_TILES));
    const tz_terrain_options options = get_or_default(nullable_options, tz_default_terrain_options);
    brush.painted =
        paint(target, *output->tiles(), TerrainOptions{options.seed, options.corrections, options.erasing});
    if (result)
        *result = {to_c(brush.painted.changed), to_c_array(brush.painted.unfit.data()),
                   brush.painted.unfit.size()};
    return {};
}
} // namespace

tz_automap_options tz_default_automap_options() {
    return {.limits = tz_default_limits()};
}

tz_rules* tz_load_rules(const char* path, const tz_load_options* options, tz_error* error) {
    return create<tz_rules>(TZ_CHECK(path, validate(options)), error, [&]() -> Result<tz_rules*> {
        Result<RuleSet> loaded = load_rules(native_path(path), Loader(from_c(options)));
        if (!loaded)
            return loaded.error();
        auto rules = std::make_unique<tz_rules>(std::move(*loaded));
        rules->warnings.assign(loaded.warnings());
        return rules.release();
    });
}

tz_status tz_rules_get_warnings(const tz_rules* rules, const tz_diagnostic** warnings, size_t* count) {
    return run(TZ_CHECK(rules, warnings, count),
               [&] { export_array(rules->warnings.get_items(), warnings, count); });
}

tz_status tz_rules_apply(const tz_rules* rules, tz_map* map, const tz_automap_options* options,
                         tz_int_rect* changed, tz_error* error) {
    const tz_automap_options resolved = get_or_default(options, tz_default_automap_options);
    return run(TZ_CHECK(rules, is_idle(map), validate(resolved.limits), is_cell_area(resolved.edited_area)),
               error, [&] {
                   const AutomapOptions automap{resolved.seed, from_c(resolved.limits)};
                   // The name may belong to a layer that moves when the rules add another.
                   const std::string layer_name(to_string_view(resolved.edited_layer));
                   const EditedCells edited{from_c(resolved.edited_area), layer_name};
                   Result<IntRect> result = edited.area == IntRect{}
                                                ? rules->value.apply(map->edit(), automap)
                                                : rules->value.apply_around(map->edit(), edited, automap);
                   map->warnings.assign(result.warnings());
                   if (result && changed)
                       *changed = to_c(*result);
                   return result;
               });
}

void tz_rules_destroy(tz_rules* rules) {
    delete rules;
}

tz_terrain_options tz_default_terrain_options() {
    const TerrainOptions options;
    return {options.seed, options.corrections, options.erasing};
}

tz_terrain_brush* tz_create_terrain_brush(const tz_map* map, const char* set_name, tz_error* error) {
    return create<tz_terrain_brush>(TZ_CHECK(map, set_name), error, [&]() -> Result<tz_terrain_brush*> {
        const std::optional<TerrainSet> set = TerrainSet::find(map->get(), set_name);
        if (!set)
            return make_error(ErrorCode::NotFound, std::string("there is no terrain set \"") + set_name + '"',
                              {map->get().path});
        return new tz_terrain_brush{*set, TerrainBrush(*set, map->get().layout)};
    });
}

tz_status tz_terrain_brush_find_terrain(const tz_terrain_brush* brush, const char* name, uint8_t* terrain) {
    return run(TZ_CHECK(brush, name, terrain), [&] {
        const std::optional<Terrain> found = brush->set.terrain(name);
        if (found)
            *terrain = std::to_underlying(*found);
        return require_found(found.has_value());
    });
}

tz_status tz_terrain_brush_paint(tz_terrain_brush* brush, tz_point cell, tz_terrain_part part,
                                 uint8_t terrain) {
    return run(TZ_CHECK(brush && brush->has_terrain(terrain), is_cell(cell),
                        is_enumerator(part, TZ_TERRAIN_WHOLE_CELL)),
               [&] {
                   if (part == TZ_TERRAIN_WHOLE_CELL)
                       brush->value.paint_cell(from_c(cell), Terrain{terrain});
                   else
                       brush->value.paint(from_c(cell), static_cast<WangPlace>(part), Terrain{terrain});
               });
}

tz_status tz_terrain_brush_apply(tz_terrain_brush* brush, tz_map* map, tz_layer_id layer,
                                 const tz_terrain_options* options, tz_terrain_result* result) {
    return run(TZ_CHECK(brush, is_editable(map)), [&] {
        return paint_terrain(*brush, *map, layer, options, result,
                             [&](Map& target, TileLayer& tiles, const TerrainOptions& settings) {
                                 return brush->value.apply(target, tiles, settings);
                             });
    });
}

tz_status tz_terrain_brush_fill(tz_terrain_brush* brush, tz_map* map, tz_layer_id layer, tz_int_rect area,
                                const uint8_t* terrains, size_t count, const tz_terrain_options* options,
                                tz_terrain_result* result) {
    return run(TZ_CHECK(brush, is_editable(map), is_cell_area(area), is_array(terrains, count),
                        has_cell_count(area, count)),
               [&]() -> Check {
                   TZ_REQUIRE(std::all_of(terrains, terrains + count,
                                          [&](uint8_t terrain) { return brush->has_terrain(terrain); }));
                   return paint_terrain(
                       *brush, *map, layer, options, result,
                       [&](Map& target, TileLayer& tiles, const TerrainOptions& settings) {
                           return fill_terrain(target, tiles, brush->set, from_c(area),
                                               {reinterpret_cast<const Terrain*>(terrains), count}, settings);
                       });
               });
}

void tz_terrain_brush_destroy(tz_terrain_brush* brush) {
    delete brush;
}

tz_stamp_options tz_default_stamp_options() {
    return {};
}

tz_map* tz_map_copy_region(const tz_map* map, tz_int_rect area, tz_error* error) {
    return create<tz_map>(TZ_CHECK(map, is_cell_area(area)), error, [&] {
        return make_map_handle(copy_region(map->get(), from_c(area)), map->get_limits());
    });
}

tz_status tz_map_place_stamp(tz_map* map, const tz_map* stamp, tz_point cell,
                             const tz_stamp_options* options) {
    return run(TZ_CHECK(is_idle(map), stamp, is_cell(cell)), [&]() -> Check {
        TZ_REQUIRE(&map->get() != &stamp->get());
        const tz_stamp_options resolved = get_or_default(options, tz_default_stamp_options);
        const Mirror mirror = resolved.mirror_horizontally
                                  ? (resolved.mirror_vertically ? Mirror::Both : Mirror::Horizontal)
                                  : (resolved.mirror_vertically ? Mirror::Vertical : Mirror::None);
        place_stamp(map->edit(), stamp->get(), from_c(cell), {mirror, resolved.erase});
        return {};
    });
}
