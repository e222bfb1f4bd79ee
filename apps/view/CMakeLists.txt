terrazzo_add_program(terrazzo_view LINK CLI11::CLI11 SDL2::SDL2 terrazzo::opengl SOURCES
    captions.cpp main.cpp overlays.cpp content.cpp viewer.cpp window.cpp
    ../terrazzo/input_options.cpp ../terrazzo/report.cpp)
target_include_directories(terrazzo_view PRIVATE ../terrazzo)
target_compile_definitions(terrazzo_view PRIVATE TERRAZZO_VERSION="${PROJECT_VERSION}")
set_target_properties(terrazzo_view PROPERTIES OUTPUT_NAME terrazzo-view)
terrazzo_use_utf8(terrazzo_view)
if(TERRAZZO_INSTALL)
    install(TARGETS terrazzo_view)
endif()
