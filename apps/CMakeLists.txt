find_package(CLI11 CONFIG REQUIRED)

add_subdirectory(terrazzo)
if(TERRAZZO_HAS_sdl2 AND TERRAZZO_HAS_opengl)
    add_subdirectory(view)
endif()
