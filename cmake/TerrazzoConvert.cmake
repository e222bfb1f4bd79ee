# Adds <target>, built by default, which converts each map with `terrazzo convert` when it or a file that it depends on
# changes. A map's output has its path relative to BASE_DIRECTORY, within OUTPUT_DIRECTORY.
#
# terrazzo_convert_maps(<target> MAPS <file>... OUTPUT_DIRECTORY <directory> OUTPUT_EXTENSION <extension>
#                       [BASE_DIRECTORY <directory>] [OPTIONS <argument>...])
function(terrazzo_convert_maps target)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "OUTPUT_DIRECTORY;OUTPUT_EXTENSION;BASE_DIRECTORY" "MAPS;OPTIONS")
    if(arg_UNPARSED_ARGUMENTS OR NOT arg_MAPS OR NOT DEFINED arg_OUTPUT_DIRECTORY OR NOT DEFINED arg_OUTPUT_EXTENSION)
        message(FATAL_ERROR "terrazzo_convert_maps requires MAPS, OUTPUT_DIRECTORY and OUTPUT_EXTENSION, and was given: ${ARGN}")
    endif()
    if(NOT TARGET terrazzo::cli)
        message(FATAL_ERROR "terrazzo_convert_maps requires terrazzo::cli; build Terrazzo with TERRAZZO_PROGRAMS and TERRAZZO_IMAGE")
    endif()
    if(NOT DEFINED arg_BASE_DIRECTORY)
        set(arg_BASE_DIRECTORY .)
    endif()
    cmake_path(ABSOLUTE_PATH arg_BASE_DIRECTORY NORMALIZE)
    cmake_path(ABSOLUTE_PATH arg_OUTPUT_DIRECTORY BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}" NORMALIZE)

    set(outputs "")
    foreach(map IN LISTS arg_MAPS)
        cmake_path(ABSOLUTE_PATH map NORMALIZE)
        cmake_path(IS_PREFIX arg_BASE_DIRECTORY "${map}" is_inside)
        if(NOT is_inside)
            message(FATAL_ERROR "terrazzo_convert_maps: ${map} is outside BASE_DIRECTORY (${arg_BASE_DIRECTORY})")
        endif()
        cmake_path(RELATIVE_PATH map BASE_DIRECTORY "${arg_BASE_DIRECTORY}" OUTPUT_VARIABLE relative_path)
        cmake_path(REPLACE_EXTENSION relative_path LAST_ONLY "${arg_OUTPUT_EXTENSION}")
        cmake_path(APPEND arg_OUTPUT_DIRECTORY "${relative_path}" OUTPUT_VARIABLE output)
        cmake_path(GET output PARENT_PATH output_directory)
        set(depfile "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}.depfiles/${relative_path}.d")
        cmake_path(GET depfile PARENT_PATH depfile_directory)
        add_custom_command(OUTPUT "${output}"
            COMMAND "${CMAKE_COMMAND}" -E make_directory "${output_directory}" "${depfile_directory}"
            COMMAND terrazzo::cli convert --quiet --depfile "${depfile}" ${arg_OPTIONS} "${map}" "${output}"
            DEPENDS "${map}" terrazzo::cli
            DEPFILE "${depfile}"
            COMMENT "Converting ${relative_path}"
            VERBATIM)
        list(APPEND outputs "${output}")
    endforeach()
    add_custom_target(${target} ALL DEPENDS ${outputs})
endfunction()
