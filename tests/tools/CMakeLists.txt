add_test(NAME tools.layering COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/layering_test.sh ${PROJECT_SOURCE_DIR})
set_tests_properties(tools.layering PROPERTIES LABELS tools)
