#include "c/drawing.hpp"
#include "c/handles.hpp"

#include <terrazzo/draw/primitives.hpp>
#include <terrazzo/image/collider_overlay.hpp>

using namespace tz;
using namespace tz::c;

namespace {

bool is_valid_paint(const tz_paint& paint) {
    return is_fraction(paint.opacity) && is_enumerator(paint.blend, TZ_BLEND_EXCLUSION);
}

Paint to_paint(const tz_paint& paint) {
    return {from_c(paint.tint), from_c(paint.flash), paint.opacity, static_cast<BlendMode>(paint.blend)};
}

void add_source(tz_draw_list& list, const std::shared_ptr<Guard>& guard) {
    if (std::ranges::find(list.sources, guard, &tz_draw_list::Source::guard) == list.sources.end())
        list.sources.push_back({guard, guard->version});
}

/// Converts sprites, and makes a list retain their images and levels.
class SpriteConverter {
public:
    SpriteConverter(tz_draw_list& list, tz_level* default_level)
        : list_(list), default_level_(default_level) {}

    /// Assigns the fields one by one, because a temporary `Sprite` costs more than the rest of the
    /// conversion.
    Check convert(const tz_sprite& source, Sprite& sprite) {
        TZ_REQUIRE(is_enumerator(source.kind, TZ_SPRITE_CUSTOM), is_flips(source.flips),
                   is_valid_paint(source.paint));
        sprite.position = from_c(source.position);
        sprite.id = source.id;
        sprite.paint.tint = from_c(source.paint.tint);
        sprite.paint.flash = from_c(source.paint.flash);
        sprite.paint.opacity = source.paint.opacity;
        sprite.paint.blend = static_cast<BlendMode>(source.paint.blend);
        sprite.flips = static_cast<Flips>(source.flips);
        sprite.above_layer = source.above_layer ? source.above_layer : std::string_view();
        sprite.quad = default_quad;
        if (source.kind == TZ_SPRITE_IMAGE) {
            TZ_REQUIRE(set_image_quad(source, sprite.quad));
        } else if (source.kind != TZ_SPRITE_CUSTOM) {
            TZ_REQUIRE(set_tile_quad(source, sprite.quad));
        }
        if (source.rotation != 0 || source.scale.x != 1 || source.scale.y != 1) {
            TZ_REQUIRE(std::isfinite(source.rotation), is_finite(source.scale));
            sprite.quad.transform = Transform::rotation(source.rotation) *
                                    Transform::scaling(from_c(source.scale)) * sprite.quad.transform;
        }
        return {};
    }

private:
    static constexpr Quad default_quad{};

    /// Returns false if there is no image, or `source.source` exceeds it.
    bool set_image_quad(const tz_sprite& source, Quad& quad) {
        if (!source.image)
            return false;
        if (source.image != last_handle_) [[unlikely]] {
            last_handle_ = source.image;
            last_image_ = source.image->value.get();
            list_.value.keep_alive(source.image->value);
        }
        const auto& [x, y, width, height] = source.source;
        const Size size = last_image_->size;
        if ((x | y | width | height) < 0 || width > size.width - x || height > size.height - y)
            return false;
        quad.image = last_image_;
        quad.source = (width | height) == 0 ? IntRect{0, 0, size.width, size.height} : from_c(source.source);
        quad.transform.origin = -from_c(source.pivot);
        return true;
    }

    Check set_tile_quad(const tz_sprite& source, Quad& quad) {
        tz_level* level = source.level ? source.level : default_level_;
        TZ_REQUIRE(level);
        if (level != default_level_)
            add_source(list_, level->get_host().guard);
        const Map& map = level->map.get();
        if (source.kind == TZ_SPRITE_TILE) {
            TZ_REQUIRE(require_tile(map, source.tile));
            quad = level->value->scene().make_tile_sprite(from_c(map, source.tile), {}).quad;
            return {};
        }

        const FoundObject found = map.find_object(ObjectId{source.object});
        TZ_REQUIRE(require_found(found.object));
        const std::optional<Sprite> sprite = level->value->sprite_of(*found, {});
        if (sprite)
            quad = sprite->quad;
        return Check(sprite ? TZ_OK : TZ_ERROR_TYPE_MISMATCH);
    }

    tz_draw_list& list_;
    tz_level* default_level_;
    const tz_image* last_handle_ = nullptr;
    const ImageRef* last_image_ = nullptr;
};

/// Draws a `Level` or a `StreamedWorld`.
template <class Target>
Check draw_target(const Host& host, Target& target, tz_level* default_level, tz_draw_list& list,
                  const tz_view& view, const tz_draw_options* nullable_options) {
    const tz_draw_options options = get_or_default(nullable_options, tz_default_draw_options);
    TZ_REQUIRE(is_array(options.sprites, options.sprite_count),
               is_enumerator(options.objects, TZ_DRAW_ALL_OBJECTS));
    SpriteConverter sprites(list, default_level);
    if (list.sprites.size() < options.sprite_count)
        list.sprites.resize(options.sprite_count);
    const std::span converted(list.sprites.data(), options.sprite_count);
    for (std::size_t i = 0; i < converted.size(); ++i) {
        TZ_REQUIRE(sprites.convert(options.sprites[i], converted[i]));
    }
    using Side = LayerRange::Edge::Side;
    const LayerRange layers{{to_string_view(options.from_layer),
                             options.from_layer && options.exclude_from_layer ? Side::Above : Side::Below},
                            {to_string_view(options.to_layer),
                             options.to_layer && options.exclude_to_layer ? Side::Below : Side::Above}};
    add_source(list, host.guard);
    const auto phase = enter_phase(*host.guard, Phase::Drawing);
    const ScopedValue in_use(list.is_in_use, true);
    target.draw(list.value, from_c(view),
                {layers, converted, static_cast<ObjectKinds>(options.objects), options.background,
                 options.parallax, options.y_sorting});
    return {};
}
} // namespace

tz_paint tz_default_paint() {
    return to_c(Paint{});
}

tz_sprite tz_default_sprite() {
    return {.scale = {1, 1}, .paint = tz_default_paint()};
}

tz_draw_options tz_default_draw_options() {
    const DrawOptions options;
    return {.objects = std::to_underlying(options.objects),
            .background = options.background,
            .parallax = options.parallax,
            .y_sorting = options.y_sorting};
}

tz_draw_list* tz_create_draw_list(tz_error* error) {
    return create<tz_draw_list>({}, error, [] { return new tz_draw_list{}; });
}

tz_status tz_draw_list_clear(tz_draw_list* list) {
    return run(TZ_CHECK(list), [&] {
        list->value.clear();
        list->sources.clear();
    });
}

size_t tz_draw_list_get_command_count(const tz_draw_list* list) {
    return list ? list->value.size() : 0;
}

tz_status tz_draw_list_destroy(tz_draw_list* list) {
    return destroy_handle(list);
}

tz_status tz_level_draw(tz_level* level, tz_draw_list* list, const tz_view* view,
                        const tz_draw_options* options) {
    return run(TZ_CHECK(is_idle(level), list, validate(view)),
               [&] { return draw_target(level->get_host(), *level->value, level, *list, *view, options); });
}

tz_status tz_world_draw(tz_world* world, tz_draw_list* list, const tz_view* view,
                        const tz_draw_options* options) {
    return run(TZ_CHECK(is_idle(world), list, validate(view)),
               [&] { return draw_target(world->host, *world->value, nullptr, *list, *view, options); });
}

tz_status tz_draw_rectangle(tz_draw_list* list, const tz_view* view, tz_rect area, tz_color color,
                            tz_blend_mode blend) {
    return run(TZ_CHECK(list, validate(view), is_enumerator(blend, TZ_BLEND_EXCLUSION)), [&] {
        draw_rectangle(list->value, from_c(*view), from_c(area), from_c(color),
                       static_cast<BlendMode>(blend));
    });
}

tz_status tz_draw_line(tz_draw_list* list, const tz_view* view, tz_vec2 from, tz_vec2 to, tz_color color,
                       double width) {
    return run(TZ_CHECK(list, validate(view)), [&] {
        draw_line(list->value, from_c(*view), from_c(from), from_c(to), from_c(color), width);
    });
}

tz_status tz_draw_image(tz_draw_list* list, const tz_view* view, const tz_image* image, tz_rect area,
                        const tz_paint* paint) {
    const tz_paint resolved = get_or_default(paint, tz_default_paint);
    return run(TZ_CHECK(list, validate(view), image, is_valid_paint(resolved)), [&] {
        draw_image(list->value, from_c(*view), *image->value, from_c(area), to_paint(resolved));
    });
}

tz_status tz_draw_text(tz_draw_list* list, const tz_view* view, const tz_text* text, tz_rect area) {
    return run(TZ_CHECK(list, validate(view), text ? validate(*text) : TZ_CHECK(text), is_finite(area)), [&] {
        const View target = from_c(*view);
        if (!target.is_drawable())
            return;
        const auto copy = std::make_shared<Text>(from_c(*text));
        list->value.keep_alive(copy);
        list->value.add({DrawTextBox{copy.get(), from_c(area).size()},
                         target.to_screen * Transform::translation(from_c(area).position()),
                         target.viewport});
    });
}

tz_status tz_draw_colliders(tz_draw_list* list, const tz_view* view, tz_space* space) {
    return run(TZ_CHECK(list, validate(view), space), [&] {
        if (const View target = from_c(*view); target.is_drawable())
            draw_outlines(list->value, target, outlines_in(space->get_colliders(), target.visible_area()));
    });
}
