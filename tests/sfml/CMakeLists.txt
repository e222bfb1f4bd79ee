# These tests need a display.
if(TERRAZZO_HAS_sfml)
    terrazzo_add_tests(sfml SOURCES sfml_test.cpp LINK terrazzo::sfml)
endif()
