if(TERRAZZO_HAS_box2d)
    terrazzo_add_tests(box2d SOURCES box2d_test.cpp LINK terrazzo::box2d)
endif()
