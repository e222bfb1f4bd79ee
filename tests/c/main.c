#include "support.h"

#include <stdio.h>

/// Runs the suite that the argument names, or all of them.
int main(int argc, char** argv) {
    const struct {
        const char* name;
        void (*run)(void);
    } suites[] = {{"loading", run_loading_tests}, {"map", run_map_tests},
                  {"edit", run_edit_tests},       {"collision", run_collision_tests},
                  {"path", run_path_tests},       {"level", run_level_tests},
                  {"world", run_world_tests},     {"drawing", run_drawing_tests}};
    int run_count = 0;
    for (size_t i = 0; i < sizeof suites / sizeof *suites; ++i) {
        if (argc > 1 && strcmp(argv[1], suites[i].name) != 0)
            continue;
        suites[i].run();
        printf("%s: passed\n", suites[i].name);
        ++run_count;
    }
    return run_count == 0;
}
