if(NOT TERRAZZO_HAS_image)
    return()
endif()

add_library(fuzz_targets STATIC
    mutate.cpp cells.cpp fixtures.cpp play.cpp readers.cpp targets.cpp ../support/model_difference.cpp)
terrazzo_set_compile_options(fuzz_targets)
target_include_directories(fuzz_targets PUBLIC ..)
target_compile_definitions(fuzz_targets PRIVATE TERRAZZO_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_compile_options(fuzz_targets PRIVATE $<$<CXX_COMPILER_ID:GNU>:-O0>)
target_link_libraries(fuzz_targets PRIVATE terrazzo::image terrazzo_deps::deflate terrazzo_deps::zstd)

terrazzo_add_tests(fuzz SOURCES mutation_test.cpp LINK fuzz_targets)

if(TERRAZZO_FUZZERS)
    terrazzo_add_program(fuzzer SOURCES fuzzer.cpp LINK fuzz_targets)
    target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
endif()
