find_path(TERRAZZO_stb_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb REQUIRED)

terrazzo_add_part(image
    SOURCES collider_overlay.cpp extensions.cpp picture.cpp
            codec/bmp.cpp codec/decode.cpp codec/encode.cpp codec/netpbm.cpp codec/png.cpp codec/png_kernels.cpp
            codec/png_stream.cpp codec/stb_codecs.cpp
            cache/layer_cache.cpp cache/layer_stack.cpp cache/page_builder.cpp cache/page_space.cpp cache/tile_table.cpp
            mesh/atlas.cpp mesh/mesh_queue.cpp mesh/mesh_renderer.cpp mesh/tessellator.cpp
            raster/bitmap.cpp raster/blit_raster.cpp raster/compositor.cpp raster/cpu_renderer.cpp raster/occlusion.cpp
            raster/outline_raster.cpp raster/pixel_kernels.cpp raster/prepared_tiles.cpp
            render/blit.cpp render/built_in_images.cpp render/downsample.cpp render/frame_images.cpp
            render/image_cache.cpp render/pixel_rules.cpp
            text/text_cache.cpp
    PRIVATE Threads::Threads terrazzo_deps::deflate terrazzo_deps::isal terrazzo_deps::spng)
terrazzo_extend_image(text text/fonts.cpp text/system_fonts.cpp text/text_layout.cpp text/text_raster.cpp)
if(NOT TERRAZZO_HAS_text AND EMSCRIPTEN)
    target_sources(terrazzo_image PRIVATE text/text_browser.cpp)
    set_source_files_properties(text/text_browser.cpp PROPERTIES COMPILE_OPTIONS -Wno-pedantic SKIP_UNITY_BUILD_INCLUSION ON)
elseif(NOT TERRAZZO_HAS_text)
    target_sources(terrazzo_image PRIVATE text/text_disabled.cpp)
endif()
terrazzo_extend_image(jpeg codec/jpeg.cpp)
terrazzo_extend_image(webp codec/webp.cpp)
terrazzo_extend_image(svg codec/svg.cpp)
terrazzo_extend_image(tiff codec/tiff.cpp)
terrazzo_extend_image(aseprite codec/aseprite.cpp codec/aseprite_blend.cpp)
target_include_directories(terrazzo_image SYSTEM PRIVATE ${TERRAZZO_stb_INCLUDE_DIR})
set_source_files_properties(codec/stb_codecs.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
terrazzo_inline_freely(terrazzo_image)
# stb overflows signed integers from a corrupt header before it validates them, so overflow must wrap.
set_source_files_properties(codec/stb_codecs.cpp PROPERTIES
    COMPILE_OPTIONS "$<$<CXX_COMPILER_ID:GNU,Clang>:-fwrapv;-fno-sanitize=signed-integer-overflow>")
