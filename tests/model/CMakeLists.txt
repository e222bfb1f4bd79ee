terrazzo_add_tests(model SOURCES edit_test.cpp geometry_test.cpp map_test.cpp object_layer_test.cpp result_test.cpp
    tile_layer_test.cpp tileset_test.cpp)

# C++26 reflection lists the fields that the types without aggregate initialization really have.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 16)
    add_library(field_list_check OBJECT field_list_check.cpp)
    target_include_directories(field_list_check PRIVATE ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
    target_compile_features(field_list_check PRIVATE cxx_std_26)
    target_compile_options(field_list_check PRIVATE -freflection)
endif()
