add_subdirectory(box2d)
add_subdirectory(entt)
add_subdirectory(opengl)
add_subdirectory(sdl)
