if(TERRAZZO_HAS_entt AND TERRAZZO_HAS_image)
    terrazzo_add_benchmark(level SOURCES edits.cpp main.cpp spawn.cpp streaming.cpp LINK terrazzo::entt terrazzo::image)
    target_compile_definitions(bench_level PRIVATE TERRAZZO_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
endif()
