#include "support.h"

#include <stdio.h>
#include <stdlib.h>

const tz_tile stone_tile = {1, 0};
const tz_tile gem_tile = {1, 1};
const tz_tile mud_tile = {1, 2};
const tz_tile torch_tile = {1, 3};

const char level_text[] =
    "<map orientation='orthogonal' width='8' height='6' tilewidth='16' tileheight='16' nextobjectid='5'>\n"
    "<properties><property name='title' value='Caf\xC3\xA9'/></properties>\n"
    "<tileset firstgid='1' source='tiles.tsx'/>\n"
    "<layer id='1' name='Ground' width='8' height='6'><data encoding='csv'>\n"
    "4,0,0,0,0,0,0,2147483651,\n"
    "0,0,0,0,0,0,0,0,\n"
    "0,0,0,0,0,0,0,0,\n"
    "0,0,0,0,1,0,0,0,\n"
    "0,0,2,0,1,0,0,0,\n"
    "1,1,1,1,1,1,1,1</data></layer>\n"
    "<group id='2' name='Actors'><objectgroup id='3' name='Things'>\n"
    "<object id='1' name='Hero' type='Player' x='8' y='80'><point/></object>\n"
    "<object id='2' name='Lever' type='Switch' x='16' y='32' width='8' height='4'><properties>\n"
    " <property name='door' type='object' value='3'/>\n"
    " <property name='glow' type='color' value='#80102030'/>\n"
    " <property name='sound' type='file' value='audio/click.ogg'/>\n"
    " <property name='mode' propertytype='Mode' value='hold'/>\n"
    " <property name='stats' type='class' propertytype='Stats'>\n"
    "  <properties><property name='hp' type='int' value='7'/></properties></property>\n"
    "</properties></object>\n"
    "<object id='3' name='Door' type='Door' gid='3' x='96' y='48' width='16' height='16'/>\n"
    "<object id='4' name='Track' x='10' y='20'><polyline points='0,0 30,0 30,40'/></object>\n"
    "</objectgroup></group></map>";

static const char tileset_text[] =
    "<tileset name='tiles' tilewidth='16' tileheight='16' tilecount='4' columns='4'>"
    "<image source='tiles.ppm' width='64' height='16'/>"
    "<tile id='0'><properties><property name='collision' value='solid'/>"
    "<property name='material' value='stone'/></properties></tile>"
    "<tile id='1' type='Gem'><objectgroup><object id='1' width='16' height='16'><properties>"
    "<property name='collision' value='sensor'/></properties></object></objectgroup></tile>"
    "<tile id='2'><properties><property name='cost' type='int' value='5'/></properties></tile>"
    "<tile id='3'><animation><frame tileid='3' duration='100'/><frame tileid='2' "
    "duration='100'/></animation></tile>"
    "<wangsets><wangset name='Soil' type='corner' tile='-1'><wangcolor name='Mud' color='#0000ff' tile='-1'/>"
    "<wangtile tileid='2' wangid='0,1,0,1,0,1,0,1'/></wangset></wangsets></tileset>";

static const char project_text[] =
    "{\"folders\": [], \"propertyTypes\": ["
    "{\"id\": 1, \"type\": \"enum\", \"name\": \"Mode\", \"storageType\": \"string\", \"values\": "
    "[\"toggle\", \"hold\"]},"
    "{\"id\": 2, \"type\": \"class\", \"name\": \"Stats\", \"useAs\": [\"property\"], \"members\": ["
    "{\"name\": \"hp\", \"type\": \"int\", \"value\": 1}, {\"name\": \"speed\", \"type\": \"float\", "
    "\"value\": 2.5}]},"
    "{\"id\": 3, \"type\": \"class\", \"name\": \"Switch\", \"useAs\": [\"object\"], \"members\": ["
    "{\"name\": \"armed\", \"type\": \"bool\", \"value\": true}]}]}";

static const char world_text[] =
    "{\"type\": \"world\", \"maps\": ["
    "{\"fileName\": \"level.tmx\", \"x\": 0, \"y\": 0, \"width\": 128, \"height\": 96},"
    "{\"fileName\": \"east.tmx\", \"x\": 4096, \"y\": 0, \"width\": 128, \"height\": 96}]}";

void check_condition(bool condition, const char* expression, const char* file, int line) {
    if (condition)
        return;
    fprintf(stderr, "%s:%d: failed: %s\n", file, line, expression);
    exit(EXIT_FAILURE);
}

void check_status(tz_status actual, tz_status expected, const char* expression, const char* file, int line) {
    if (actual != expected)
        fprintf(stderr, "expected %s, got %s\n", tz_get_status_name(expected), tz_get_status_name(actual));
    check_condition(actual == expected, expression, file, line);
}

void add_text_file(tz_file_system* files, const char* path, const char* text) {
    CHECK_OK(tz_file_system_add_file(files, path, text, strlen(text)));
}

tz_file_system* create_test_files(void) {
    static const char header[] = "P6 64 16 255\n";
    const unsigned char colors[4][3] = {{255, 0, 0}, {0, 255, 0}, {0, 0, 255}, {255, 255, 0}};
    unsigned char image[sizeof header - 1 + 64 * 16 * 3];
    memcpy(image, header, sizeof header - 1);
    for (size_t i = 0; i < 64 * 16; ++i)
        memcpy(image + sizeof header - 1 + i * 3, colors[i % 64 / 16], 3);

    tz_file_system* files = tz_create_memory_file_system(NULL);
    CHECK_OK(tz_file_system_add_file(files, "tiles.ppm", image, sizeof image));
    add_text_file(files, "level.tmx", level_text);
    add_text_file(files, "east.tmx", level_text);
    add_text_file(files, "tiles.tsx", tileset_text);
    add_text_file(files, "game.tiled-project", project_text);
    add_text_file(files, "pair.world", world_text);
    return files;
}

tz_level_options make_level_options(const tz_file_system* files) {
    static tz_executor* inline_executor;
    if (!inline_executor)
        inline_executor = tz_create_inline_executor(NULL);
    tz_level_options options = tz_default_level_options();
    options.load.files = files;
    options.load.executor = inline_executor;
    return options;
}

tz_level* load_test_level(void) {
    tz_file_system* files = create_test_files();
    tz_level_options options = make_level_options(files);
    tz_error error = {0};
    tz_project* project = tz_load_project("game.tiled-project", &options.load, &error);
    options.load.project = project;
    tz_level* level = tz_load_level("level.tmx", &options, &error);
    check_condition(project && level, error.text, __FILE__, __LINE__);
    tz_project_destroy(project);
    tz_file_system_destroy(files);
    return level;
}

tz_image_cache* create_test_images(void) {
    tz_file_system* files = create_test_files();
    const tz_level_options options = make_level_options(files);
    tz_image_cache* images = tz_create_image_cache(&options.load, NULL);
    tz_file_system_destroy(files);
    return images;
}

tz_tile get_ground_tile(tz_map* map, int x, int y) {
    tz_cell cell;
    tz_tile tile;
    CHECK_OK(tz_map_get_cell(map, tz_map_find_layer(map, "Ground"), (tz_point){x, y}, &cell));
    CHECK_OK(tz_map_get_cell_tile(map, cell, &tile));
    return tile;
}

bool is_same_tile(tz_tile a, tz_tile b) {
    return a.tileset == b.tileset && a.id == b.id;
}

bool has_pixel(const tz_renderer* renderer, int x, int y, uint32_t rgba) {
    const tz_color* pixels;
    tz_size size;
    CHECK_OK(tz_cpu_renderer_get_pixels(renderer, &pixels, &size));
    const tz_color pixel = pixels[y * size.width + x];
    return ((uint32_t)pixel.r << 24 | (uint32_t)pixel.g << 16 | (uint32_t)pixel.b << 8 | pixel.a) == rgba;
}

void draw_test_level(tz_renderer* renderer) {
    tz_level* level = load_test_level();
    tz_draw_list* list = tz_create_draw_list(NULL);
    const tz_view view = tz_make_screen_view((tz_int_rect){0, 0, 128, 96});
    CHECK_OK(tz_level_draw(level, list, &view, NULL));
    CHECK_OK(tz_renderer_draw(renderer, list));
    CHECK_OK(tz_level_destroy(level));
    CHECK_OK(tz_draw_list_destroy(list));
}
