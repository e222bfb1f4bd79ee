# Compiles the code in the manual. The ```cpp or ```c blocks of a page, in order, make one source file, so each
# block holds includes and whole declarations or functions.

# The manual's Box2D code is for version 2.4.
if(TERRAZZO_BOX2D_VERSION VERSION_GREATER_EQUAL 3)
    return()
endif()

set(parts "")
foreach(part IN LISTS TERRAZZO_OPTIONAL_PARTS)
    if(part IN_LIST TERRAZZO_UNPACKAGED_PARTS)
        continue()
    elseif(NOT TERRAZZO_HAS_${part})
        return()
    elseif(TARGET terrazzo::${part} AND NOT part MATCHES "sdl3|^c_")
        list(APPEND parts terrazzo::${part})
    endif()
endforeach()

# Extracted while configuring, so that the code is there for clang-tidy as well.
file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/*.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${pages})
set(sources "")
foreach(language c cpp)
    string(LENGTH "```${language}\n" fence_length)
    foreach(page IN LISTS pages)
        file(READ ${page} rest)
        set(code "")
        string(FIND "${rest}" "```${language}\n" start)
        while(start GREATER_EQUAL 0)
            math(EXPR start "${start} + ${fence_length}")
            string(SUBSTRING "${rest}" ${start} -1 rest)
            string(FIND "${rest}" "```" length)
            string(SUBSTRING "${rest}" 0 ${length} block)
            string(APPEND code "${block}\n")
            string(FIND "${rest}" "```${language}\n" start)
        endwhile()
        if(code)
            cmake_path(GET page STEM name)
            file(CONFIGURE OUTPUT pages/${name}.${language} CONTENT "@code@" @ONLY)
            list(APPEND sources ${CMAKE_CURRENT_BINARY_DIR}/pages/${name}.${language})
        endif()
    endforeach()
endforeach()

# The first of these needs C++26, so tests/reflect compiles it. The others are included by the tests that run them.
list(FILTER sources EXCLUDE REGEX "/(reflection|other-engines|recipes)\\.cpp$")

# The same blocks as the last release showed them. Programs that follow that manual must still compile, so these
# files change only for a break that the changelog lists.
file(GLOB released_sources CONFIGURE_DEPENDS released/*.cpp)

add_library(docs_code OBJECT ${sources} ${released_sources})
target_link_libraries(docs_code PRIVATE terrazzo::terrazzo ${parts})
target_compile_options(docs_code PRIVATE -O0)
set_target_properties(docs_code PROPERTIES UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS OFF)

terrazzo_add_tests(docs SOURCES other_engines_test.cpp recipes_test.cpp LINK terrazzo::image)
target_include_directories(test_docs SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/pages)
