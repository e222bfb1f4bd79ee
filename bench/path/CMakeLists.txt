terrazzo_add_benchmark(path SOURCES game_paths.cpp main.cpp scenarios.cpp sight.cpp)

find_library(TCOD_LIBRARY tcod)
find_path(TCOD_INCLUDE_DIR libtcod/fov.h)
if(TCOD_LIBRARY AND TCOD_INCLUDE_DIR)
    target_link_libraries(bench_path PRIVATE ${TCOD_LIBRARY})
    target_include_directories(bench_path SYSTEM PRIVATE ${TCOD_INCLUDE_DIR})
    target_compile_definitions(bench_path PRIVATE TERRAZZO_HAS_TCOD)
endif()
