if(TARGET terrazzo_cli)
    terrazzo_add_tests(cli LINK terrazzo::image SOURCES
        automap_test.cpp
        colliders_test.cpp
        merge_test.cpp
        pipeline_test.cpp
        render_test.cpp
        safety_test.cpp
    )
    terrazzo_test_program(test_cli)
endif()
if(TARGET terrazzo_cli AND NOT CMAKE_CROSSCOMPILING)
    add_test(NAME cli.convert_maps COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/convert_maps_test.sh
        ${PROJECT_SOURCE_DIR} $<TARGET_FILE:terrazzo_cli> ${CMAKE_COMMAND})
    set_tests_properties(cli.convert_maps PROPERTIES LABELS cli)
endif()
