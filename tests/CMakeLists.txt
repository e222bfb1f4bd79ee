find_package(GTest CONFIG REQUIRED)
find_package(rapidcheck CONFIG REQUIRED)
include(GoogleTest)

# The program test_<module>, whose tests carry the label <module>:
# terrazzo_add_tests(<module> SOURCES ... [LINK <targets>])
function(terrazzo_add_tests module)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LINK")
    set(target test_${module})
    terrazzo_add_program(${target} SOURCES ${arg_SOURCES} LINK GTest::gmock_main rapidcheck ${arg_LINK})
    target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
    target_compile_definitions(${target} PRIVATE TERRAZZO_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
    # Optimising the tests themselves costs more time than it saves.
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-O0>)
    if(NOT CMAKE_UNITY_BUILD)
        target_precompile_headers(${target} PRIVATE <gmock/gmock.h> <rapidcheck.h> <filesystem>)
    endif()
    gtest_discover_tests(${target} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 TEST_PREFIX ${module}.
        PROPERTIES LABELS ${module} ENVIRONMENT RC_PARAMS=seed=1)
endfunction()

add_subdirectory(docs)
add_subdirectory(collide)
add_subdirectory(path)
add_subdirectory(box2d)
add_subdirectory(model)
add_subdirectory(grid)
add_subdirectory(draw)
add_subdirectory(image)
