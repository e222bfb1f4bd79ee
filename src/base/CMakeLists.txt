terrazzo_add_module(base LINK Threads::Threads SOURCES
    executor.cpp hash_index.cpp instruction_set.cpp large_pages.cpp math.cpp native_path_${TERRAZZO_SYSTEM}.cpp
    parse_double.cpp paths.cpp thread_pool.cpp)

# libc++ has no std::from_chars for double before version 20, nor on Apple's systems before version 26.
include(CheckSourceCompiles)
block()
    set(CMAKE_CXX_STANDARD 23)
    set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
    check_source_compiles(CXX "#include <charconv>
        void parse(const char* text, double& value) { std::from_chars(text, text, value); }" TERRAZZO_HAS_FROM_CHARS)
endblock()
if(NOT TERRAZZO_HAS_FROM_CHARS)
    find_path(TERRAZZO_fast_float_INCLUDE_DIR fast_float/fast_float.h REQUIRED)
    target_include_directories(terrazzo_base SYSTEM PRIVATE ${TERRAZZO_fast_float_INCLUDE_DIR})
    target_compile_definitions(terrazzo_base PRIVATE TERRAZZO_USES_FAST_FLOAT)
endif()
