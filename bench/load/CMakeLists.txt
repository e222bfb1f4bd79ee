if(TARGET libtiled AND TERRAZZO_HAS_image)
    terrazzo_add_benchmark(load SOURCES generated_maps.cpp main.cpp tiled_baseline.cpp LINK libtiled terrazzo::image)
    set_target_properties(bench_load PROPERTIES UNITY_BUILD OFF POSITION_INDEPENDENT_CODE ON)
endif()
