terrazzo_add_module(surface SOURCES collision_type.cpp options.cpp shape_reader.cpp)
