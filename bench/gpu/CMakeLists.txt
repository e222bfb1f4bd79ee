if(TERRAZZO_HAS_opengl AND TERRAZZO_HAS_sdl2 AND TARGET OpenGL::EGL)
    terrazzo_add_benchmark(gpu SOURCES main.cpp opengl.cpp sdl.cpp LINK bench_maps terrazzo::opengl terrazzo::sdl2 OpenGL::EGL)
    target_include_directories(bench_gpu PRIVATE ${PROJECT_SOURCE_DIR}/tests)
endif()
