# Builds Terrazzo's dependencies as static libraries for any toolchain, from Debian's source packages.
#
#   SOURCES   the directory that has each unpacked package under its name
#   PACKAGES  the names of those to build; each has a function add_<name> in packages.cmake
cmake_minimum_required(VERSION 4.4)
set(CMAKE_BUILD_TYPE Release CACHE STRING "")
set(CMAKE_C_FLAGS_RELEASE "-O2 -DNDEBUG" CACHE STRING "")
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG" CACHE STRING "")
project(terrazzo_dependencies C CXX)

include(ExternalProject)
set(CMAKE_C_STANDARD 17)
set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
add_compile_options(-w -ffunction-sections -fdata-sections)

# Installs the package's files that match the globs into include/<destination>.
function(install_headers destination)
    list(TRANSFORM ARGN PREPEND ${source}/)
    file(GLOB headers ${ARGN})
    install(FILES ${headers} DESTINATION include/${destination})
endfunction()

# Builds and installs a library. Paths are relative to the package's directory.
# add_archive(<name> SOURCES <glob>... [EXCLUDE <regex>] [INCLUDE <directory>...] [DEFINE <macro>...])
function(add_archive name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" EXCLUDE "SOURCES;INCLUDE;DEFINE")
    list(TRANSFORM arg_SOURCES PREPEND ${source}/)
    list(TRANSFORM arg_INCLUDE PREPEND ${source}/)
    file(GLOB files ${arg_SOURCES})
    if(arg_EXCLUDE)
        list(FILTER files EXCLUDE REGEX "(${arg_EXCLUDE})[^/]*$")
    endif()
    add_library(${name} STATIC ${files})
    target_include_directories(${name} PRIVATE ${source} ${arg_INCLUDE})
    target_compile_definitions(${name} PRIVATE ${arg_DEFINE})
    install(TARGETS ${name} EXPORT ${name} ARCHIVE DESTINATION lib INCLUDES DESTINATION include)
endfunction()

# Lets find_package(<package>) import the library <name>.
function(export_package name package)
    install(EXPORT ${name} FILE ${package}Config.cmake DESTINATION lib/cmake/${package} ${ARGN})
endfunction()

# Lets pkg-config find the library <name> as <module>.
function(export_module name module version)
    file(GENERATE OUTPUT ${module}.pc CONTENT "prefix=\${pcfiledir}/../..\nName: ${module}\nDescription: ${module}
Version: ${version}\nCflags: -I\${prefix}/include\nLibs: -L\${prefix}/lib -l${name}\n")
    install(FILES ${PROJECT_BINARY_DIR}/${module}.pc DESTINATION lib/pkgconfig)
endfunction()

# Builds and installs a package with its own CMake files. The other arguments go to ExternalProject_Add.
function(add_external_build name)
    ExternalProject_Add(${name} SOURCE_DIR ${source} CMAKE_ARGS --toolchain ${CMAKE_TOOLCHAIN_FILE}
        -DCMAKE_BUILD_TYPE=Release -DCMAKE_C_FLAGS_RELEASE=${CMAKE_C_FLAGS_RELEASE} -DCMAKE_C_STANDARD=17
        -DCMAKE_INSTALL_PREFIX=${CMAKE_INSTALL_PREFIX} -DCMAKE_INSTALL_LIBDIR=lib -DCMAKE_POLICY_VERSION_MINIMUM=3.5 ${ARGN})
endfunction()

include(emscripten.cmake)
include(packages.cmake)
include(sdl2_windows.cmake)
foreach(package IN LISTS PACKAGES)
    set(source ${SOURCES}/${package})
    string(MAKE_C_IDENTIFIER ${package} identifier)
    cmake_language(CALL add_${identifier})
    if(EXISTS ${source}/debian/copyright)
        install(FILES ${source}/debian/copyright RENAME ${package}.txt DESTINATION share/licenses)
    endif()
endforeach()
