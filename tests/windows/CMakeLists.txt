if(NOT WIN32 OR NOT TARGET terrazzo_cli OR NOT TERRAZZO_HAS_script)
    return()
endif()

terrazzo_add_tests(windows SOURCES commands_test.cpp files_test.cpp LINK terrazzo::image)
terrazzo_test_program(test_windows)

# Every public header whose library is installed, after <windows.h>.
file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/include/*.hpp
    ${PROJECT_SOURCE_DIR}/include/*.h)
list(FILTER headers EXCLUDE REGEX "/(reflect|entt)\\.hpp$")
list(TRANSFORM headers REPLACE .+ "#include <\\0>\n")
list(JOIN headers "" includes)
file(CONFIGURE OUTPUT public_headers.inc CONTENT "@includes@" @ONLY)
add_library(windows_headers OBJECT headers_check.cpp)
target_include_directories(windows_headers PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(windows_headers PRIVATE terrazzo::terrazzo)
target_compile_options(windows_headers PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-O0>)
add_dependencies(test_windows windows_headers)

if(BUILD_SHARED_LIBS AND CMAKE_CROSSCOMPILING)
    add_test(NAME windows.ExportsThePublicApi COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/exports_test.sh
        ${CMAKE_NM} ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR})
    set_tests_properties(windows.ExportsThePublicApi PROPERTIES LABELS windows)
endif()
