terrazzo_add_tests(surface SOURCES rules_test.cpp)
