terrazzo_add_module(path SOURCES
    navigator.cpp pathfinder.cpp smoothing.cpp
    graph/agent_grid.cpp graph/map_reader.cpp graph/obstacle.cpp graph/solid_raster.cpp graph/terrain.cpp graph/topology.cpp
    search/bucket_queue.cpp search/components.cpp search/flow_field.cpp search/jump_search.cpp search/jump_table.cpp
    search/landmarks.cpp search/search.cpp search/step_search.cpp
    sight/field_of_view.cpp sight/line_of_sight.cpp sight/opacity.cpp sight/visibility_polygon.cpp)
terrazzo_inline_freely(terrazzo_path)
