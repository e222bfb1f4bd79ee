terrazzo_add_tests(collide SOURCES bodies_test.cpp camera_follower_test.cpp example_level_test.cpp geometry_test.cpp mover_test.cpp
    path_follower_test.cpp platforms_test.cpp queries_test.cpp scale_test.cpp shapes_test.cpp sync_test.cpp
    triggers_test.cpp)
if(TERRAZZO_HAS_image)
    target_sources(test_collide PRIVATE rendering_test.cpp)
    target_link_libraries(test_collide PRIVATE terrazzo::image)
endif()
