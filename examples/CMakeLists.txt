add_library(example_window STATIC common/window.cpp)
target_include_directories(example_window PUBLIC common)
target_compile_definitions(example_window PUBLIC ASSETS="${CMAKE_CURRENT_SOURCE_DIR}/assets/")
target_link_libraries(example_window PUBLIC terrazzo::sdl2)
terrazzo_set_compile_options(example_window)

function(add_example name)
    terrazzo_add_program(example_${name} ${ARGN} LINK example_window)
    set_target_properties(example_${name} PROPERTIES OUTPUT_NAME example-${name})
endfunction()

add_example(minimal SOURCES minimal/main.cpp minimal/unattended.cpp)
# The README's code stays free of test options: unattended.cpp wraps these two functions around it.
set_source_files_properties(minimal/main.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
    COMPILE_DEFINITIONS "main=show_map;SDL_RenderPresent=present_unattended")
add_example(overworld SOURCES overworld/main.cpp)
add_example(tactics SOURCES tactics/main.cpp)
if(TERRAZZO_HAS_entt)
    add_example(platformer SOURCES platformer/game.cpp platformer/main.cpp LINK terrazzo::entt)
endif()
if(TERRAZZO_HAS_box2d AND TERRAZZO_BOX2D_VERSION VERSION_LESS 3)
    add_example(physics SOURCES physics/main.cpp LINK terrazzo::box2d)
endif()
