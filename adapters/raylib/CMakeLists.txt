if(TERRAZZO_HAS_raylib)
    terrazzo_add_part(raylib SOURCES raylib_renderer.cpp PUBLIC terrazzo::opengl raylib)
endif()
