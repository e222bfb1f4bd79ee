terrazzo_add_tests(rules SOURCES automap_test.cpp rules_file_test.cpp stamp_test.cpp terrain_test.cpp)
terrazzo_test_instruction_sets(rules)
