terrazzo_add_module(draw SOURCES
    anchor_shifts.cpp batch.cpp camera.cpp camera_follower.cpp draw_list.cpp image_layer.cpp layer_batches.cpp layer_selection.cpp object_batch.cpp primitives.cpp
    scene.cpp shapes.cpp tile_appearance.cpp tile_batch.cpp tile_quad.cpp y_sort.cpp)
