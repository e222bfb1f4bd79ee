if(TARGET terrazzo::c_shared)
    terrazzo_add_benchmark(c SOURCES main.cpp LINK terrazzo::c_shared terrazzo::image)
    target_compile_definitions(bench_c PRIVATE ASSETS="${PROJECT_SOURCE_DIR}/examples/assets/")
endif()
