terrazzo_add_module(collide SOURCES colliders.cpp
    bodies/bodies.cpp bodies/body_grid.cpp bodies/body_store.cpp bodies/path_follower.cpp bodies/pusher.cpp
    bodies/simulation.cpp bodies/triggers.cpp
    build/collider_chunk.cpp build/convex.cpp build/geometry.cpp build/merge_boxes.cpp build/merge_outlines.cpp
    build/object_source.cpp build/shape_set.cpp build/store.cpp build/tile_source.cpp
    query/depenetration.cpp query/mover.cpp query/queries.cpp query/query_context.cpp query/ray.cpp
    query/separation.cpp query/sweep.cpp)
# GCC 16 packs each Vec2 argument into a vector through memory and stalls on the reload: see collide.move.
target_compile_options(terrazzo_collide PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-tree-slp-vectorize>)
