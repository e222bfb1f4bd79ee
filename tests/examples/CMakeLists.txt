if(TARGET example_platformer)
    terrazzo_add_tests(examples LINK example_window
        SOURCES examples_test.cpp platformer_test.cpp ${PROJECT_SOURCE_DIR}/examples/platformer/game.cpp)
    target_include_directories(test_examples PRIVATE ${PROJECT_SOURCE_DIR}/examples)
    target_compile_definitions(test_examples PRIVATE PROGRAM_DIRECTORY="$<TARGET_FILE_DIR:example_platformer>")
    add_dependencies(test_examples example_minimal example_overworld example_platformer example_tactics)
endif()
