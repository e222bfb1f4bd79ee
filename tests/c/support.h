#ifndef TERRAZZO_TESTS_C_SUPPORT_H
#define TERRAZZO_TESTS_C_SUPPORT_H

#include <terrazzo/terrazzo.h>

#include <math.h>
#include <string.h>

/// Each failure prints its expression and ends the program.
#define CHECK(condition) check_condition((condition), #condition, __FILE__, __LINE__)
#define CHECK_STATUS(call, expected) check_status((call), (expected), #call, __FILE__, __LINE__)
#define CHECK_OK(call) CHECK_STATUS(call, TZ_OK)
#define CHECK_NEAR(actual, expected) CHECK(fabs((actual) - (expected)) < 1e-3)
#define CHECK_TEXT(actual, expected) CHECK(strcmp((actual), (expected)) == 0)

void check_condition(bool condition, const char* expression, const char* file, int line);
void check_status(tz_status actual, tz_status expected, const char* expression, const char* file, int line);

/// The ids in level.tmx, an 8x6 map of 16-pixel cells. Row 5 is solid, as are cells (4, 3) and (4, 4). Cell
/// (2, 4) is a gem.
enum { GROUND_LAYER = 1, GROUP_LAYER, THINGS_LAYER };
enum { PLAYER_OBJECT = 1, SWITCH_OBJECT, DOOR_OBJECT, TRACK_OBJECT };

extern const tz_tile stone_tile; ///< Red and solid.
extern const tz_tile gem_tile;   ///< Green, and a sensor of class Gem.
extern const tz_tile mud_tile;   ///< Blue, with cost 5.
extern const tz_tile torch_tile; ///< Yellow for 100 ms, then mud for 100 ms.

extern const char level_text[];

/// Returns a file system with level.tmx, tiles.tsx, its image, game.tiled-project and pair.world.
tz_file_system* create_test_files(void);
void add_text_file(tz_file_system* files, const char* path, const char* text);
/// Returns options that start no thread.
tz_level_options make_level_options(const tz_file_system* files);
tz_level* load_test_level(void);
tz_image_cache* create_test_images(void);
tz_tile get_ground_tile(tz_map* map, int x, int y);
bool is_same_tile(tz_tile a, tz_tile b);
/// Draws level.tmx at scale 1, on 128x96 pixels.
void draw_test_level(tz_renderer* renderer);
/// `rgba` is 0xRRGGBBAA.
bool has_pixel(const tz_renderer* renderer, int x, int y, uint32_t rgba);

void run_collision_tests(void);
void run_drawing_tests(void);
void run_edit_tests(void);
void run_level_tests(void);
void run_loading_tests(void);
void run_map_tests(void);
void run_path_tests(void);
void run_world_tests(void);

#endif
