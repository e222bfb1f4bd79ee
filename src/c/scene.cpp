#include "c/handles.hpp"

#include <terrazzo/draw/scene.hpp>

using namespace tz;
using namespace tz::c;

tz_status tz_level_get_time(const tz_level* level, double* seconds) {
    return run(TZ_CHECK(level, seconds), [&] { *seconds = level->value->scene().time().count(); });
}

tz_status tz_level_set_time(tz_level* level, double seconds) {
    return run(TZ_CHECK(is_editable(level), std::isfinite(seconds)),
               [&] { level->edit().scene().set_time(Seconds(seconds)); });
}

tz_status tz_level_set_animation(tz_level* level, tz_tile tile, const tz_frame* frames, size_t count) {
    return run(TZ_CHECK(is_editable(level), is_array(frames, count)), [&]() -> Check {
        TZ_REQUIRE(require_tile(level->map.get(), tile));
        std::vector<Frame> animation;
        convert_all(std::span(frames, count), animation, [](const tz_frame& frame) {
            return Frame{frame.tile_id, std::chrono::milliseconds(frame.milliseconds)};
        });
        level->edit().scene().set_animation(from_c(level->map.get(), tile), std::move(animation));
        return {};
    });
}

tz_status tz_level_get_current_frame(const tz_level* level, tz_tile tile, tz_tile* frame) {
    return run(TZ_CHECK(level, frame), [&]() -> Check {
        TZ_REQUIRE(require_tile(level->map.get(), tile));
        *frame = {tile.tileset, level->value->scene().get_current_frame(from_c(level->map.get(), tile)).id};
        return {};
    });
}

tz_status tz_level_set_region_opacity(tz_level* level, const char* layer_name, tz_int_rect cells,
                                      float opacity) {
    return run(TZ_CHECK(is_editable(level), layer_name, is_cell_area(cells), is_fraction(opacity)),
               [&] { level->edit().scene().set_region_opacity(layer_name, from_c(cells), opacity); });
}

tz_status tz_level_set_flash(tz_level* level, const char* layer_name, tz_color color) {
    return run(TZ_CHECK(is_editable(level), layer_name),
               [&] { level->edit().scene().set_flash(layer_name, from_c(color)); });
}

tz_status tz_level_set_sorting(tz_level* level, const char* layer_name, tz_sorting sorting) {
    return run(TZ_CHECK(is_editable(level), layer_name, is_enumerator(sorting, TZ_SORT_BY_STRUCTURE)),
               [&] { level->edit().scene().set_sorting(layer_name, static_cast<Sorting>(sorting)); });
}

tz_status tz_level_set_object_filter(tz_level* level, bool (*is_hidden)(void*, tz_object_id),
                                     void* user_data) {
    return run(TZ_CHECK(is_editable(level)), [&] {
        const auto filter = [=](const Object& object) {
            return is_hidden(user_data, std::to_underlying(object.id));
        };
        level->edit().scene().hide_objects(is_hidden ? ObjectFilter(filter) : ObjectFilter());
    });
}

tz_status tz_level_invalidate_object(tz_level* level, tz_object_id object) {
    return run(TZ_CHECK(is_editable(level)),
               [&] { level->edit().scene().invalidate_object(ObjectId{object}); });
}
