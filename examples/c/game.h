/// A platformer on the C API: run, jump, collect the coins and pull the lever to open the door.
#ifndef EXAMPLE_GAME_H
#define EXAMPLE_GAME_H

#include <terrazzo/terrazzo.h>

enum { SCREEN_WIDTH = 1280, SCREEN_HEIGHT = 720 };
#define FRAME_SECONDS (1.0 / 60)

typedef struct {
    int direction; ///< -1 runs left, and 1 right.
    bool jump;
    bool drop; ///< Falls through a one-way platform.
} game_input;

/// The state that is saved beside the level's snapshot.
typedef struct {
    tz_vec2 feet;
    tz_vec2 velocity;
    int32_t score;
    bool is_on_floor;
    bool faces_left;
} hero_state;

typedef struct {
    tz_level* level;
    tz_spawner* spawner;
    tz_image* hero_sheet;
    tz_camera_follower* follower;
    tz_camera camera;
    tz_buffer* saved_game;
    tz_body_id hero_body;
    tz_vec2 start_position;
    hero_state hero;
} game_state;

/// `game` must keep its address. Call `destroy_game` whether or not this succeeds.
bool load_game(game_state* game, const char* map_path, tz_image_cache* images, tz_error* error);
void destroy_game(game_state* game);
void update_game(game_state* game, game_input input);
/// Replaces the contents of `list`.
void draw_game(game_state* game, tz_draw_list* list);
void save_game(game_state* game);
void restore_game(game_state* game);

#endif
