terrazzo_add_tests(level SOURCES edit_test.cpp identity_test.cpp map_versions_test.cpp merge_property_test.cpp merge_test.cpp
    patch_test.cpp reload_test.cpp snapshot_test.cpp spawn_test.cpp world_test.cpp)
if(TERRAZZO_HAS_image)
    target_sources(test_level PRIVATE image_cache_test.cpp)
    target_link_libraries(test_level PRIVATE terrazzo::image)
endif()
