if(TERRAZZO_HAS_opengl AND NOT CMAKE_CROSSCOMPILING AND NOT WIN32)
    find_package(OpenGL COMPONENTS EGL REQUIRED)
    terrazzo_add_tests(opengl SOURCES opengl_test.cpp LINK terrazzo::opengl OpenGL::EGL)
endif()
