add_library(terrazzo)
target_include_directories(terrazzo PUBLIC
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_compile_features(terrazzo PUBLIC cxx_std_20)
_terrazzo_publish(terrazzo terrazzo)

add_subdirectory(model)
add_subdirectory(grid)
add_subdirectory(format)
add_subdirectory(collide)
add_subdirectory(path)
add_subdirectory(rules)
