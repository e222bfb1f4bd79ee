terrazzo_add_tests(path SOURCES collider_test.cpp pathfinder_test.cpp sight_test.cpp world_test.cpp)
