# Makes the Emscripten program <target> the web page pages/<name>/ of the build directory: program.js, an ES module,
# program.wasm, and copies of FILES. ASSETS is a directory that is embedded at /assets/<its name>.
#
# terrazzo_make_page(<target> <name> FILES <file>... [ASSETS <directory>])
function(terrazzo_make_page target name)
    cmake_parse_arguments(PARSE_ARGV 2 arg "" ASSETS FILES)
    set(output_directory ${PROJECT_BINARY_DIR}/pages/${name})
    set_target_properties(${target} PROPERTIES OUTPUT_NAME program RUNTIME_OUTPUT_DIRECTORY ${output_directory})
    # Linking at -O2 runs wasm-opt, which takes half a minute and saves a few percent of the download.
    target_link_options(${target} PRIVATE -O1 -sEXPORT_ES6 -sENVIRONMENT=web)
    foreach(file IN LISTS arg_FILES)
        cmake_path(GET file FILENAME file_name)
        configure_file(${file} ${output_directory}/${file_name} COPYONLY)
    endforeach()
    if(arg_ASSETS)
        cmake_path(GET arg_ASSETS FILENAME directory_name)
        file(GLOB_RECURSE assets ${arg_ASSETS}/*)
        set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS ${assets})
        target_link_options(${target} PRIVATE --embed-file=${arg_ASSETS}@/assets/${directory_name})
    endif()
endfunction()
