if(NOT TERRAZZO_HAS_image)
    return()
endif()

terrazzo_add_program(bench_web SOURCES main.cpp LINK terrazzo::image)
target_include_directories(bench_web PRIVATE ..)
if(EMSCRIPTEN)
    terrazzo_make_page(bench_web benchmark FILES index.html ../../examples/common/page.css ../../examples/common/page.js)
endif()
