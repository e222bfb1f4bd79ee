terrazzo_add_tests(grid SOURCES bounds_test.cpp grid_test.cpp placement_test.cpp space_test.cpp)
