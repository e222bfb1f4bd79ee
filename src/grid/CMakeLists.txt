terrazzo_add_module(grid SOURCES bounds.cpp draw_order.cpp grid.cpp object_index.cpp outline.cpp placement.cpp space.cpp)
