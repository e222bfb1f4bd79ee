terrazzo_add_program(terrazzo_cli LINK CLI11::CLI11 terrazzo::image SOURCES
    automap.cpp
    batch.cpp
    check.cpp
    codegen.cpp
    convert.cpp
    diff.cpp
    diff_image.cpp
    info.cpp
    input_options.cpp
    main.cpp
    map_version.cpp
    merge.cpp
    render.cpp
    render_filter.cpp
    report.cpp
)
target_compile_definitions(terrazzo_cli PRIVATE TERRAZZO_VERSION="${PROJECT_VERSION}")
if(TERRAZZO_HAS_script)
    target_sources(terrazzo_cli PRIVATE child_process_${TERRAZZO_SYSTEM}.cpp script.cpp)
    set_source_files_properties(child_process_windows.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
    target_link_libraries(terrazzo_cli PRIVATE terrazzo::script)
    target_compile_definitions(terrazzo_cli PRIVATE TERRAZZO_HAS_SCRIPT)
endif()
terrazzo_use_utf8(terrazzo_cli)
terrazzo_link_archives(terrazzo_cli)
set_target_properties(terrazzo_cli PROPERTIES OUTPUT_NAME terrazzo EXPORT_NAME cli)
add_executable(terrazzo::cli ALIAS terrazzo_cli)
if(NOT CMAKE_UNITY_BUILD)
    target_precompile_headers(terrazzo_cli PRIVATE <CLI/CLI.hpp>)
endif()
if(TERRAZZO_INSTALL)
    install(TARGETS terrazzo_cli EXPORT terrazzo_cli)
endif()
