if(TERRAZZO_HAS_sfml)
    terrazzo_add_part(sfml SOURCES sfml_renderer.cpp PUBLIC terrazzo::image SFML::Graphics)
endif()
