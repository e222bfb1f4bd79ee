# These tests need a display.
if(TERRAZZO_HAS_raylib)
    terrazzo_add_tests(raylib SOURCES raylib_test.cpp LINK terrazzo::raylib)
endif()
