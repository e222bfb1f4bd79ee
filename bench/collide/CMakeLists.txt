if(TERRAZZO_HAS_box2d AND TERRAZZO_BOX2D_VERSION VERSION_LESS 3)
    terrazzo_add_benchmark(collide SOURCES main.cpp movement.cpp tree_mover.cpp LINK terrazzo::box2d)
endif()
