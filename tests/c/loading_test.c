#include "support.h"

typedef struct {
    int read_count;
    int release_count;
} file_calls;

static tz_status read_file(void* user_data, const char* path, size_t max_bytes, tz_buffer* content) {
    (void)max_bytes;
    ++((file_calls*)user_data)->read_count;
    if (strcmp(path, "maps/\xC3\xA9t\xC3\xA9.tmx") != 0)
        return TZ_ERROR_NOT_FOUND;
    return tz_buffer_append(content, level_text, strlen(level_text));
}

static void count_release(void* user_data) {
    ++((file_calls*)user_data)->release_count;
}

static void test_callback_file_system_lives_as_long_as_its_level(void) {
    file_calls calls = {0};
    const tz_file_system_callbacks callbacks = {
        .user_data = &calls, .read = read_file, .release = count_release};
    tz_file_system* files = tz_create_file_system(&callbacks, NULL);
    tz_level_options options = make_level_options(files);
    tz_error error;
    CHECK(!tz_load_level("maps/\xC3\xA9t\xC3\xA9.tmx", &options, &error));
    CHECK_STATUS(error.code, TZ_ERROR_READ_FAILED);
    CHECK(strstr(error.text, "tiles.tsx"));

    options.load.use_placeholders = true;
    tz_level* level = tz_load_level("maps/\xC3\xA9t\xC3\xA9.tmx", &options, &error);
    const tz_diagnostic* warnings;
    size_t count;
    CHECK_OK(tz_map_get_warnings(tz_level_get_map(level), &warnings, &count));
    CHECK(count > 0 && warnings[0].is_warning && strstr(warnings[0].text, "tiles.tsx"));
    CHECK_STATUS(tz_file_system_add_file(files, "a", "", 0), TZ_ERROR_INVALID_ARGUMENT);
    tz_file_system_destroy(files);
    CHECK(calls.read_count >= 4 && calls.release_count == 0);
    CHECK_OK(tz_level_destroy(level));
    CHECK(calls.release_count == 1);
}

static void test_errors_have_code_and_location(void) {
    tz_file_system* files = create_test_files();
    tz_load_options options = make_level_options(files).load;
    add_text_file(files, "broken.tmx", "<map>\n\n<layer></map>");
    tz_error error;
    CHECK(!tz_load_map("broken.tmx", &options, &error));
    CHECK_STATUS(error.code, TZ_ERROR_SYNTAX);
    CHECK_TEXT(error.file, "broken.tmx");
    CHECK(error.line == 3);
    CHECK(!tz_load_map("tiles.tsx", &options, &error));
    CHECK_TEXT(tz_get_status_name(error.code), "wrong-file-kind");
    options.limits.cells = 47;
    CHECK(!tz_load_map("level.tmx", &options, &error));
    CHECK_STATUS(error.code, TZ_ERROR_LIMIT_EXCEEDED);

    CHECK(!tz_load_map(NULL, &options, &error));
    CHECK_TEXT(error.message, "`path` must not be null");
    options.limits.nesting = -1;
    CHECK(!tz_load_map("level.tmx", &options, &error));
    CHECK_TEXT(error.message, "an argument violates the precondition `limits.nesting >= 0`");
    tz_file_system_destroy(files);
}

static void test_long_text_is_truncated_between_characters(void) {
    char path[1201] = {0};
    for (size_t i = 0; i < 1200; ++i)
        path[i] = i % 2 == 0 ? '\xC3' : '\xA9';
    tz_file_system* files = create_test_files();
    const tz_load_options options = make_level_options(files).load;
    tz_error error;
    CHECK(!tz_load_map(path, &options, &error));
    CHECK(strlen(error.file) == sizeof error.file - 2);
    tz_file_system_destroy(files);
}

static void run_job_now(void* user_data, tz_job* job) {
    ++*(int*)user_data;
    CHECK_OK(tz_job_run(job));
}

static void test_background_load_uses_the_job_system(void) {
    int job_count = 0;
    tz_file_system* files = create_test_files();
    tz_executor* executor = tz_create_executor(run_job_now, &job_count, 1, NULL);
    tz_level_options options = make_level_options(files);
    options.load.executor = executor;
    tz_level_load* load = tz_start_level_load("level.tmx", &options, NULL);
    tz_executor_destroy(executor);
    tz_file_system_destroy(files);
    double fraction;
    bool is_ready;
    CHECK_OK(tz_level_load_get_progress(load, &fraction, &is_ready));
    CHECK(job_count > 0 && is_ready && fraction == 1);
    tz_error error;
    tz_level* level = tz_level_load_take(load, &error);
    CHECK(level && !tz_level_load_take(load, &error));
    CHECK_STATUS(error.code, TZ_ERROR_STALE);
    tz_level_load_destroy(load);
    CHECK_OK(tz_level_destroy(level));
}

static void test_saved_map_loads_again(void) {
    tz_file_system* files = create_test_files();
    const tz_load_options options = make_level_options(files).load;
    tz_map* map = tz_load_map("level.tmx", &options, NULL);
    tz_save_options save = tz_default_save_options();
    save.encoding = TZ_ENCODING_ZSTD;
    tz_buffer* text = tz_map_serialize(map, "copy.tmj", &save, NULL);
    CHECK(tz_buffer_get_data(text)[0] == '{' && strstr(tz_buffer_get_data(text), "zstd"));
    CHECK_OK(tz_file_system_add_file(files, "copy.tmj", tz_buffer_get_data(text), tz_buffer_get_size(text)));
    tz_map* copy = tz_load_map("copy.tmj", &options, NULL);
    CHECK(is_same_tile(get_ground_tile(copy, 2, 4), gem_tile));
    tz_buffer_destroy(text);
    tz_file_system_destroy(files);
    CHECK_OK(tz_map_destroy(map));
    CHECK_OK(tz_map_destroy(copy));
}

void run_loading_tests(void) {
    test_callback_file_system_lives_as_long_as_its_level();
    test_errors_have_code_and_location();
    test_long_text_is_truncated_between_characters();
    test_background_load_uses_the_job_system();
    test_saved_map_loads_again();
}
