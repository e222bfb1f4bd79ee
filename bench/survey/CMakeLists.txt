if(TARGET terrazzo_cli)
    terrazzo_add_benchmark(survey SOURCES main.cpp LINK bench_maps)
    add_dependencies(bench_survey terrazzo_cli)
    target_compile_definitions(bench_survey PRIVATE
        TERRAZZO_PROGRAM="$<TARGET_FILE:terrazzo_cli>" TERRAZZO_INCLUDE_DIR="${PROJECT_SOURCE_DIR}/include")
endif()
