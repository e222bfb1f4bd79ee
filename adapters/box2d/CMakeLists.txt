if(TERRAZZO_HAS_box2d)
    terrazzo_add_part(box2d SOURCES box2d_map.cpp engine.cpp PUBLIC box2d::box2d)
endif()
