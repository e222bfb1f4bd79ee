if(NOT EMSCRIPTEN)
    return()
endif()

# The suites that depend most on the port: vector kernels, number parsing, 32-bit sizes, and loading without a thread.
terrazzo_add_tests(web_format SOURCES
    ../format/cells_test.cpp ../format/limits_test.cpp ../format/load_test.cpp ../format/world_pattern_test.cpp
    ../support/model_difference.cpp)
terrazzo_add_tests(web_level SOURCES ../level/snapshot_test.cpp ../level/world_test.cpp)
# Emscripten has no named pipes, and this build catches no exception.
set_property(TEST web_format web_level APPEND PROPERTY ENVIRONMENT "GTEST_FILTER=-*.Pipes*:*.AnException*")
# By default a program does not see the environment of Node.js.
set(environment_script ${CMAKE_CURRENT_BINARY_DIR}/inherit_environment.js)
file(CONFIGURE OUTPUT ${environment_script} CONTENT "Module.preRun = () => Object.assign(ENV, process.env);")
target_link_options(test_web_format PRIVATE --pre-js=${environment_script})
target_link_options(test_web_level PRIVATE --pre-js=${environment_script})

add_custom_target(test_pages DEPENDS example_platformer example_web terrazzo_view)
foreach(name games size viewer)
    add_test(NAME pages.${name} COMMAND node --test ${name}.test.js WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
    set_tests_properties(pages.${name} PROPERTIES LABELS pages ENVIRONMENT TERRAZZO_WEB_BUILD=${PROJECT_BINARY_DIR})
endforeach()
