terrazzo_add_benchmark(script SOURCES main.cpp)
target_compile_definitions(bench_script PRIVATE
    TERRAZZO_PROGRAM="$<TARGET_FILE:terrazzo_cli>" TERRAZZO_EXPORTER="${CMAKE_CURRENT_SOURCE_DIR}/cells.js")
add_dependencies(bench_script terrazzo_cli)
