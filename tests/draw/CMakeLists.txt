terrazzo_add_tests(draw SOURCES animation_test.cpp camera_test.cpp game_drawing_test.cpp object_batch_test.cpp scene_test.cpp y_sort_test.cpp)
