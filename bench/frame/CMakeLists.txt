if(TERRAZZO_HAS_opengl AND TERRAZZO_HAS_sdl2 AND TARGET OpenGL::EGL AND TARGET libtiled)
    terrazzo_add_benchmark(frame SOURCES gl_traffic.cpp lists.cpp main.cpp raster.cpp sdl_submit.cpp
        LINK terrazzo::opengl terrazzo::sdl2 OpenGL::EGL libtiled)
    target_include_directories(bench_frame PRIVATE ${PROJECT_SOURCE_DIR}/tests)
    # Qt brings OpenGL headers of its own.
    set_source_files_properties(raster.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endif()
