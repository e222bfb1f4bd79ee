// A user's C program: draws a map, after checking that a failed load reports its cause.

#include <terrazzo/terrazzo.h>

#include <stdio.h>

int main(int argc, char** argv) {
    tz_error error = {0};
    if (argc != 3 || tz_load_level("absent.tmx", NULL, &error) || error.code != TZ_ERROR_READ_FAILED)
        return 2;
    tz_level* level = tz_load_level(argv[1], NULL, &error);
    tz_rect bounds = {0};
    tz_level_get_bounds(level, &bounds);
    const tz_size size = {(int32_t)bounds.width, (int32_t)bounds.height};
    const tz_view view = tz_make_screen_view((tz_int_rect){0, 0, size.width, size.height});
    tz_draw_options options = tz_default_draw_options();
    options.objects = TZ_DRAW_ALL_OBJECTS;
    options.background = options.parallax = options.y_sorting = false;
    tz_draw_list* list = tz_create_draw_list(NULL);
    tz_renderer* renderer = tz_create_cpu_renderer(NULL, size, &(tz_cpu_renderer_options){0}, NULL);
    const bool failed = tz_level_draw(level, list, &view, &options) || tz_renderer_draw(renderer, list) ||
                        tz_cpu_renderer_save(renderer, argv[2], &error);
    if (failed)
        fprintf(stderr, "%s\n", error.text);
    tz_renderer_destroy(renderer);
    tz_draw_list_destroy(list);
    tz_level_destroy(level);
    return failed;
}
