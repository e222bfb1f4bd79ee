#include "c/handles.hpp"

#include <terrazzo/format/save.hpp>

using namespace tz;
using namespace tz::c;

namespace tz::c {
namespace {

Check validate_layout(const tz_layout* layout) {
    TZ_REQUIRE(layout);
    constexpr int max_tile_side = 1 << 16;
    return TZ_CHECK(is_cell_area({0, 0, layout->size.width, layout->size.height}),
                    is_in_range(layout->tile_size.width, 1, max_tile_side),
                    is_in_range(layout->tile_size.height, 1, max_tile_side),
                    is_in_range(layout->hex_side, 0, max_tile_side),
                    is_in_range(layout->skew.x, -max_tile_side, max_tile_side),
                    is_in_range(layout->skew.y, -max_tile_side, max_tile_side),
                    is_enumerator(layout->orientation, TZ_ORIENTATION_OBLIQUE),
                    is_enumerator(layout->render_order, TZ_RENDER_LEFT_UP));
}

Layout to_layout(const tz_layout& layout) {
    return {from_c(layout.size),
            from_c(layout.tile_size),
            static_cast<Orientation>(layout.orientation),
            layout.infinite,
            static_cast<RenderOrder>(layout.render_order),
            layout.stagger_x ? StaggerAxis::X : StaggerAxis::Y,
            layout.stagger_even ? StaggerIndex::Even : StaggerIndex::Odd,
            layout.hex_side,
            from_c(layout.skew)};
}

tz_layout to_c_layout(const Layout& layout) {
    return {to_c(layout.size),
            to_c(layout.tile_size),
            std::to_underlying(layout.orientation),
            std::to_underlying(layout.render_order),
            layout.hex_side,
            to_c(layout.skew),
            layout.infinite,
            layout.stagger_axis == StaggerAxis::X,
            layout.stagger_index == StaggerIndex::Even};
}

Check validate_save_options(const tz_save_options* options) {
    return TZ_CHECK(!options || is_enumerator(options->encoding, TZ_ENCODING_ZSTD));
}

SaveOptions to_save_options(const tz_map& map, const tz_save_options* nullable_options) {
    const tz_save_options options = get_or_default(nullable_options, tz_default_save_options);
    return {.encoding = options.encoding == TZ_ENCODING_UNCHANGED
                            ? std::nullopt
                            : std::optional(static_cast<Encoding>(options.encoding - TZ_ENCODING_XML)),
            .embed_tilesets = options.embed_tilesets,
            .detach_templates = options.detach_templates,
            .resolve_types_and_properties = options.resolve_types_and_properties,
            .minimize = options.minimize,
            .limits = map.get_limits()};
}

tz_layer to_c_layer(const Layer& layer, LayerId parent) {
    const LayerStyle& style = layer.style;
    const ImageLayer* image = layer.image();
    return {std::to_underlying(layer.id),
            std::to_underlying(parent),
            static_cast<tz_layer_kind>(layer.content.index()),
            layer.name.c_str(),
            layer.class_name.c_str(),
            image ? image->image.path.c_str() : "",
            {style.opacity, to_c(style.offset), to_c(style.parallax), to_c(style.tint),
             std::to_underlying(style.blend), style.visible},
            image && image->repeat_x,
            image && image->repeat_y};
}

template <class Visit>
void for_each_layer_with_parent(const std::vector<Layer>& layers, LayerId parent, const Visit& visit) {
    for (const Layer& layer : layers) {
        visit(layer, parent);
        if (const GroupLayer* group = layer.group())
            for_each_layer_with_parent(group->layers, layer.id, visit);
    }
}
} // namespace

tz_map* make_map_handle(Map map, const Limits& limits) {
    return new tz_map{.owned = std::move(map), .owned_limits = limits};
}

Check require_layer(const Layer* layer, tz_layer_kind kind) {
    TZ_REQUIRE(require_found(layer));
    return Check(std::cmp_equal(layer->content.index(), kind) ? TZ_OK : TZ_ERROR_TYPE_MISMATCH);
}
} // namespace tz::c

tz_map* tz_load_map(const char* path, const tz_load_options* options, tz_error* error) {
    return create<tz_map>(TZ_CHECK(path, validate(options)), error, [&]() -> Result<tz_map*> {
        const LoadOptions load_options = from_c(options);
        Result<Map> loaded = load_map(native_path(path), load_options);
        if (!loaded)
            return loaded.error();
        std::unique_ptr<tz_map> map(make_map_handle(std::move(*loaded), load_options.limits));
        map->warnings.assign(loaded.warnings());
        return map.release();
    });
}

tz_map* tz_create_map(const tz_layout* layout, tz_error* error) {
    return create<tz_map>(validate_layout(layout), error,
                          [&] { return make_map_handle(Map(to_layout(*layout)), {}); });
}

tz_map* tz_map_copy(const tz_map* map, tz_error* error) {
    return create<tz_map>(TZ_CHECK(map), error,
                          [&] { return make_map_handle(map->get(), map->get_limits()); });
}

tz_status tz_map_destroy(tz_map* map) {
    return run(TZ_CHECK(!map || !map->level), [&] { delete map; });
}

tz_status tz_map_get_warnings(const tz_map* map, const tz_diagnostic** warnings, size_t* count) {
    return run(TZ_CHECK(map, warnings, count),
               [&] { export_array(map->warnings.get_items(), warnings, count); });
}

tz_save_options tz_default_save_options() {
    return {};
}

tz_status tz_map_save(const tz_map* map, const char* path, const tz_save_options* options, tz_error* error) {
    return run(TZ_CHECK(map, path, validate_save_options(options)), error,
               [&] { return save_map(map->get(), native_path(path), to_save_options(*map, options)); });
}

tz_buffer* tz_map_serialize(const tz_map* map, const char* path, const tz_save_options* options,
                            tz_error* error) {
    return create<tz_buffer>(TZ_CHECK(map, path, validate_save_options(options)), error, [&] {
        return to_buffer(map_text(map->get(), native_path(path), to_save_options(*map, options)));
    });
}

tz_status tz_map_get_info(const tz_map* map, tz_map_info* info) {
    return run(TZ_CHECK(map, info), [&] {
        const Map& source = map->get();
        *info = {source.path.c_str(),
                 source.class_name.c_str(),
                 to_c_layout(source.layout),
                 to_c(source.background.value_or(transparent)),
                 to_c(source.parallax_origin),
                 static_cast<uint32_t>(source.tilesets().size()),
                 static_cast<uint32_t>(source.palette().size())};
    });
}

tz_status tz_map_get_layers(tz_map* map, const tz_layer** layers, size_t* count) {
    return run(TZ_CHECK(map, layers, count), [&] {
        map->layers.clear();
        for_each_layer_with_parent(map->get().layers, LayerId::None, [&](const Layer& layer, LayerId parent) {
            map->layers.push_back(to_c_layer(layer, parent));
        });
        export_array(map->layers, layers, count);
    });
}

tz_status tz_map_get_layer(const tz_map* map, tz_layer_id id, tz_layer* layer) {
    return run(TZ_CHECK(map, layer), [&] {
        const Layer* found = map->get().find_layer(LayerId{id});
        for_each_layer_with_parent(map->get().layers, LayerId::None,
                                   [&](const Layer& candidate, LayerId parent) {
                                       if (&candidate == found)
                                           *layer = to_c_layer(candidate, parent);
                                   });
        return require_found(found);
    });
}

tz_layer_id tz_map_find_layer(const tz_map* map, const char* name_or_path) {
    return get_or(0, TZ_CHECK(map, name_or_path), [&] {
        const Layer* layer = map->get().find_layer(name_or_path);
        return layer ? std::to_underlying(layer->id) : 0;
    });
}
