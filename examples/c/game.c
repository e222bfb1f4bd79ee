#include "game.h"

#include <stdio.h>
#include <string.h>

// In pixels and seconds.
enum { GRAVITY = 900, RUN_SPEED = 90, JUMP_SPEED = 325, HERO_WIDTH = 10, HERO_HEIGHT = 14 };

static void teleport_hero(game_state* game, tz_vec2 feet) {
    game->hero.feet = feet;
    tz_body_set_position(tz_level_get_space(game->level), game->hero_body,
                         (tz_vec2){feet.x - HERO_WIDTH / 2.0, feet.y - HERO_HEIGHT});
    tz_camera_follower_reset(game->follower);
}

static void spawn_player(void* user_data, const tz_spawn* spawn) {
    ((game_state*)user_data)->start_position = spawn->pose.origin;
}

/// A coin or a door needs only its entity, so that it can be removed.
static void spawn_removable(void* user_data, const tz_spawn* spawn) {
    (void)user_data;
    (void)spawn;
}

static tz_collision_rule make_rule(const char* layer_name, const char* class_name, tz_collision_type type) {
    tz_collision_rule rule = tz_default_collision_rule();
    rule.layers.name = layer_name;
    rule.class_name = class_name;
    rule.surface.type = type;
    return rule;
}

bool load_game(game_state* game, const char* map_path, tz_image_cache* images, tz_error* error) {
    const tz_collision_rule rules[] = {
        make_rule("Ground", NULL, TZ_COLLISION_SOLID),
        make_rule("Entities", "Door", TZ_COLLISION_SOLID),
        make_rule("Entities", "Coin", TZ_COLLISION_SENSOR),
        make_rule("Entities", "Switch", TZ_COLLISION_SENSOR),
    };
    tz_level_options options = tz_default_level_options();
    options.collision.rules = rules;
    options.collision.rule_count = sizeof rules / sizeof *rules;
    options.images = images;
    *game = (game_state){.level = tz_load_level(map_path, &options, error), .camera = tz_default_camera()};
    game->hero_sheet = game->level ? tz_load_image(images, ASSETS "platformer/hero.png", error) : NULL;
    if (!game->hero_sheet)
        return false;

    game->spawner = tz_create_spawner(NULL, NULL);
    tz_spawner_set_object_factory(game->spawner, "Player", spawn_player, game);
    tz_spawner_set_object_factory(game->spawner, "Coin", spawn_removable, NULL);
    tz_spawner_set_object_factory(game->spawner, "Door", spawn_removable, NULL);
    tz_level_spawn(game->level, game->spawner);

    game->follower = tz_create_camera_follower(NULL, NULL);
    game->camera.viewport = (tz_int_rect){0, 0, SCREEN_WIDTH, SCREEN_HEIGHT};
    game->camera.zoom = 3;
    game->camera.snap_to_pixels = true;
    tz_level_get_bounds(game->level, &game->camera.bounds);

    const tz_shape shape = {.box = {0, 0, HERO_WIDTH, HERO_HEIGHT}};
    tz_space_add_actor(tz_level_get_space(game->level), &shape, NULL, &game->hero_body);
    teleport_hero(game, game->start_position);
    return true;
}

void destroy_game(game_state* game) {
    tz_level_destroy(game->level);
    tz_spawner_destroy(game->spawner);
    tz_image_destroy(game->hero_sheet);
    tz_camera_follower_destroy(game->follower);
    tz_buffer_destroy(game->saved_game);
}

static tz_entity get_entity(const game_state* game, tz_object_id object) {
    return tz_level_get_entity(game->level, (tz_spawn_source){.object = object});
}

static void handle_trigger(game_state* game, const tz_body_event* event) {
    const tz_properties properties = tz_get_object_properties(tz_level_get_map(game->level), event->object);
    tz_object_id door;
    if (strcmp(event->class_name, "Coin") == 0) {
        int32_t value = 1;
        tz_get_int(properties, "value", &value);
        game->hero.score += value;
        tz_level_remove_entity(game->level, get_entity(game, event->object));
    } else if (tz_get_object_id(properties, "door", &door) == TZ_OK) {
        tz_level_remove_entity(game->level, get_entity(game, door));
    }
}

static void move_hero(game_state* game, game_input input) {
    hero_state* hero = &game->hero;
    hero->faces_left = input.direction == 0 ? hero->faces_left : input.direction < 0;
    hero->velocity.x = RUN_SPEED * input.direction;
    hero->velocity.y =
        input.jump && hero->is_on_floor ? -JUMP_SPEED : hero->velocity.y + GRAVITY * FRAME_SECONDS;

    tz_move_options options = tz_default_move_options();
    options.filter.ignore_platforms = input.drop;
    options.corner_correction = 3;
    const tz_vec2 displacement = {hero->velocity.x * FRAME_SECONDS, hero->velocity.y * FRAME_SECONDS};
    tz_move_result moved;
    if (tz_body_move(tz_level_get_space(game->level), game->hero_body, displacement, &options, &moved) !=
        TZ_OK)
        return;
    hero->feet = (tz_vec2){moved.box.x + moved.box.width / 2, moved.box.y + moved.box.height};
    hero->is_on_floor = moved.floor != NULL;
    if (hero->velocity.y > 0 ? moved.floor : moved.ceiling)
        hero->velocity.y = 0;
    if (moved.box.y > game->camera.bounds.y + game->camera.bounds.height) {
        hero->velocity.y = 0;
        teleport_hero(game, game->start_position);
    }
}

void update_game(game_state* game, game_input input) {
    tz_level_update(game->level, FRAME_SECONDS);
    const tz_body_event* events = NULL;
    size_t count = 0;
    tz_space_get_body_events(tz_level_get_space(game->level), &events, &count);
    for (size_t i = 0; i < count; ++i)
        if (events[i].kind == TZ_BODY_ENTERED)
            handle_trigger(game, &events[i]);
    move_hero(game, input);
    tz_camera_follower_update(game->follower, &game->camera, game->hero.feet, FRAME_SECONDS);
}

/// The rows of the sheet are standing, running and jumping.
static tz_sprite make_hero_sprite(const game_state* game) {
    const hero_state* hero = &game->hero;
    double seconds = 0;
    tz_level_get_time(game->level, &seconds);
    const tz_point frame = hero->is_on_floor ? (tz_point){(int)(seconds * 10) % 4, hero->velocity.x != 0}
                                             : (tz_point){hero->velocity.y < 0 ? 0 : 2, 2};
    tz_sprite sprite = tz_default_sprite();
    sprite.position = hero->feet;
    sprite.image = game->hero_sheet;
    sprite.source = (tz_int_rect){16 * frame.x, 16 * frame.y, 16, 16};
    sprite.pivot = (tz_vec2){8, 16};
    sprite.flips = hero->faces_left ? TZ_FLIP_HORIZONTAL : TZ_FLIP_NONE;
    return sprite;
}

/// The level does not draw spawned objects. Appends sprites for those of a class, and returns the new count.
static size_t append_object_sprites(const game_state* game, const char* class_name, tz_sprite* sprites,
                                    size_t count, size_t capacity) {
    const tz_object* objects = NULL;
    size_t object_count = 0;
    tz_map_get_objects_of_class(tz_level_get_map(game->level), class_name, &objects, &object_count);
    for (size_t i = 0; i < object_count && count < capacity; ++i) {
        tz_pose pose;
        if (objects[i].tile.tileset == 0 || get_entity(game, objects[i].id) == TZ_NO_ENTITY ||
            tz_level_get_object_pose(game->level, objects[i].id, &pose) != TZ_OK)
            continue;
        tz_sprite* sprite = &sprites[count++];
        *sprite = tz_default_sprite();
        sprite->kind = TZ_SPRITE_OBJECT;
        sprite->object = objects[i].id;
        sprite->position = pose.origin;
    }
    return count;
}

void draw_game(game_state* game, tz_draw_list* list) {
    enum { MAX_SPRITES = 128 };
    tz_sprite sprites[MAX_SPRITES];
    sprites[0] = make_hero_sprite(game);
    tz_draw_options options = tz_default_draw_options();
    options.sprites = sprites;
    options.sprite_count = append_object_sprites(game, "Door", sprites, 1, MAX_SPRITES);
    options.sprite_count = append_object_sprites(game, "Coin", sprites, options.sprite_count, MAX_SPRITES);
    const tz_view view = tz_camera_get_view(&game->camera);
    tz_draw_list_clear(list);
    tz_level_draw(game->level, list, &view, &options);

    char caption[96];
    snprintf(caption, sizeof caption, "Coins: %d    Arrows run, Space jumps, F5 saves, F9 loads",
             (int)game->hero.score);
    tz_text text = tz_default_text();
    text.content = caption;
    text.pixel_size = 20;
    text.color = (tz_color){255, 255, 255, 255};
    const tz_view screen = tz_make_screen_view(game->camera.viewport);
    tz_draw_rectangle(list, &screen, (tz_rect){0, 0, SCREEN_WIDTH, 36}, (tz_color){0, 0, 0, 140},
                      TZ_BLEND_NORMAL);
    tz_draw_text(list, &screen, &text, (tz_rect){12, 6, SCREEN_WIDTH - 24, 30});
}

void save_game(game_state* game) {
    tz_buffer_destroy(game->saved_game);
    game->saved_game = tz_level_save_snapshot(game->level, &game->hero, sizeof game->hero, NULL);
}

void restore_game(game_state* game) {
    tz_buffer* game_data = tz_level_restore_snapshot(game->level, tz_buffer_get_data(game->saved_game),
                                                     tz_buffer_get_size(game->saved_game), NULL, NULL);
    if (tz_buffer_get_size(game_data) == sizeof game->hero) {
        memcpy(&game->hero, tz_buffer_get_data(game_data), sizeof game->hero);
        teleport_hero(game, game->hero.feet);
    }
    tz_buffer_destroy(game_data);
}
