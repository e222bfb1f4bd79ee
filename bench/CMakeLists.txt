# The program bench_<area>, which `./run bench <area>` runs:
# terrazzo_add_benchmark(<area> SOURCES ... [LINK <targets>])
function(terrazzo_add_benchmark area)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LINK")
    terrazzo_add_program(bench_${area} SOURCES ${arg_SOURCES} LINK bench_support ${arg_LINK})
endfunction()

add_library(bench_support support.cpp)
target_include_directories(bench_support PUBLIC .)
target_compile_definitions(bench_support PRIVATE TERRAZZO_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
terrazzo_set_compile_options(bench_support)

find_package(OpenGL QUIET COMPONENTS EGL)

# Tiled's own library, the baseline of several areas.
find_package(Qt5 CONFIG QUIET COMPONENTS Gui)
find_library(TILED_LIBRARY tiled)
find_path(TILED_INCLUDE_DIR libtiled/map.h)
if(Qt5_FOUND AND TILED_LIBRARY AND TILED_INCLUDE_DIR)
    add_library(libtiled UNKNOWN IMPORTED)
    set_target_properties(libtiled PROPERTIES IMPORTED_LOCATION ${TILED_LIBRARY}
        INTERFACE_INCLUDE_DIRECTORIES ${TILED_INCLUDE_DIR} INTERFACE_LINK_LIBRARIES Qt5::Gui)
endif()
add_subdirectory(collide)
add_subdirectory(path)
add_subdirectory(rules)
if(TARGET terrazzo::script AND TERRAZZO_PROGRAMS)
    add_subdirectory(script)
endif()
add_subdirectory(frame)
add_subdirectory(gpu)
add_subdirectory(render)
add_subdirectory(load)
add_subdirectory(write)
