# The classes that scripts see are JavaScript modules in api/, built into the library as text.
file(GLOB api_files CONFIGURE_DEPENDS api/*.js)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${api_files})
set(table "")
foreach(file IN LISTS api_files)
    cmake_path(GET file FILENAME name)
    file(READ ${file} text)
    string(APPEND table "{\"${name}\", R\"js(${text})js\"},\n")
endforeach()
file(CONFIGURE OUTPUT api_modules.inc CONTENT "@table@" @ONLY)

terrazzo_add_part(script PRIVATE terrazzo::image terrazzo_deps::quickjs ${CMAKE_DL_LIBS} SOURCES
    convert_file.cpp
    engine.cpp
    host.cpp
    marshal.cpp
    modules.cpp
    native_data.cpp
    native_files.cpp
    native_model.cpp
    native_process.cpp
    stack_size.cpp
)
target_include_directories(terrazzo_script PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
# QuickJS's macros are C.
target_compile_options(terrazzo_script PRIVATE $<$<CXX_COMPILER_ID:Clang>:-Wno-c99-extensions>)
# It includes <windows.h>.
set_source_files_properties(stack_size.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# So that a change to the JavaScript recompiles little.
set_source_files_properties(modules.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
