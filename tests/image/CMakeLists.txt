if(TERRAZZO_HAS_jpeg AND TERRAZZO_HAS_webp)
    terrazzo_add_tests(image LINK terrazzo::image terrazzo_deps::spng PkgConfig::terrazzo_jpeg_modules
        SOURCES codec_test.cpp effects_test.cpp formats_test.cpp layer_cache_test.cpp mesh_renderer_test.cpp
                shapes_test.cpp picture_test.cpp sampling_test.cpp)
    foreach(part IN LISTS TERRAZZO_IMAGE_EXTENSIONS)
        if(TERRAZZO_HAS_${part})
            target_compile_definitions(test_image PRIVATE TERRAZZO_HAS_$<UPPER_CASE:${part}>)
        endif()
    endforeach()
    terrazzo_test_instruction_sets(image)
endif()
