#include "c/handles.hpp"

using namespace tz;
using namespace tz::c;

namespace tz::c {
namespace {

constexpr tz_collision_rule default_collision_rule{.surface = {TZ_COLLISION_SOLID, Surface{}.category,
                                                               Surface{}.collides_with, Surface{}.friction,
                                                               Surface{}.restitution}};

LayerChoice to_layer_choice(const tz_layer_choice& choice) {
    return {std::string(to_string_view(choice.name)), std::string(to_string_view(choice.class_name)),
            std::string(to_string_view(choice.property))};
}

Check validate_collision(const tz_collision_options& collision) {
    TZ_REQUIRE(is_array(collision.rules, collision.rule_count), collision.property,
               collision.teleport_distance >= 0, is_in_range(collision.curve_segments, 4, 4096));
    for (const tz_collision_rule& rule : std::span(collision.rules, collision.rule_count)) {
        TZ_REQUIRE(validate(rule.surface), is_enumerator(rule.solids, TZ_SOLIDS_OBJECTS));
    }

    return {};
}

CollisionOptions to_collision_options(const tz_collision_options& collision) {
    CollisionOptions output{{}, collision.property, collision.curve_segments, collision.teleport_distance};
    convert_all(std::span(collision.rules, collision.rule_count), output.rules,
                [](const tz_collision_rule& rule) {
                    return CollisionRule{to_layer_choice(rule.layers), static_cast<Solids>(rule.solids),
                                         from_c(rule.surface), std::string(to_string_view(rule.class_name))};
                });
    return output;
}

PathOptions to_path_options(const tz_path_options& paths, const char* collision_property) {
    PathOptions output{.layers = to_layer_choice(paths.layers),
                       .walls = paths.walls ? std::optional(to_layer_choice(*paths.walls)) : std::nullopt,
                       .cost_property = paths.cost_property,
                       .collision_property = collision_property,
                       .empty_cost = paths.empty_cost,
                       .diagonals = paths.diagonals ? Diagonals::WhenClear : Diagonals::Never,
                       .max_cells = paths.max_cells,
                       .max_detour = paths.max_detour,
                       .agent = from_c(paths.agent),
                       .opacity_property = paths.opacity_property,
                       .max_index_bytes = paths.max_index_bytes};
    if (paths.get_tile_cost)
        output.tile_cost = [get_cost = paths.get_tile_cost,
                            user_data = paths.user_data](const TileRef& tile) {
            double cost = 0;
            const bool has_cost = tile && get_cost(user_data, tile.tileset->name.c_str(), tile.id,
                                                   tile.data() ? tile.data()->class_name.c_str() : "", &cost);
            return has_cost ? std::optional(cost) : std::nullopt;
        };
    return output;
}
} // namespace

Check validate(const tz_placement* placement) {
    if (!placement)
        return {};
    return TZ_CHECK(is_finite(placement->position), std::isfinite(placement->rotation),
                    std::isnormal(placement->scale.x), std::isnormal(placement->scale.y),
                    std::isnormal(placement->units_per_pixel), is_finite(placement->anchor));
}

Placement from_c(const tz_placement* placement) {
    if (!placement)
        return {};
    return {from_c(placement->position), placement->rotation,
            from_c(placement->scale),    placement->y_up ? YAxis::Up : YAxis::Down,
            placement->units_per_pixel,  to_optional(placement->has_anchor ? &placement->anchor : nullptr)};
}

Check validate(const tz_level_options* options) {
    if (!options)
        return {};
    const tz_path_options& paths = options->paths;
    return TZ_CHECK(validate(&options->load), validate(&options->placement),
                    validate_collision(options->collision), paths.cost_property, paths.opacity_property,
                    validate(paths.agent), paths.max_cells > 0,
                    is_in_range(paths.max_detour, 0, TileLayer::max_cell), options->watch_milliseconds >= 0);
}

LevelOptions from_c(const tz_level_options* options) {
    if (!options)
        return {};
    return {.placement = from_c(&options->placement),
            .collision = to_collision_options(options->collision),
            .paths = to_path_options(options->paths, options->collision.property),
            .load = from_c(&options->load),
            .images = options->images ? ImageHooks(options->images->value) : ImageHooks(),
            .hot_reload = options->hot_reload ? HotReload::On : HotReload::Off,
            .watch_interval = std::chrono::milliseconds(options->watch_milliseconds)};
}
} // namespace tz::c

tz_placement tz_default_placement() {
    return {.scale = {1, 1}, .units_per_pixel = 1};
}

tz_collision_rule tz_default_collision_rule() {
    return default_collision_rule;
}

tz_level_options tz_default_level_options() {
    const CollisionOptions collision{.rules = {}};
    const PathOptions paths;
    return {.load = tz_default_load_options(),
            .placement = tz_default_placement(),
            .collision = {&default_collision_rule, 1, "collision", collision.teleport_distance,
                          collision.curve_segments},
            .paths = {.cost_property = "cost",
                      .opacity_property = "opaque",
                      .empty_cost = paths.empty_cost,
                      .agent = tz_default_agent(),
                      .max_cells = paths.max_cells,
                      .max_index_bytes = paths.max_index_bytes,
                      .max_detour = paths.max_detour,
                      .diagonals = true},
            .watch_milliseconds = 100};
}
