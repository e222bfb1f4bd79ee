terrazzo_add_module(format
    LINK pugixml::pugixml simdjson::simdjson terrazzo_deps::deflate terrazzo_deps::zstd
    SOURCES
    io/atomic_file.cpp io/file_system.cpp io/system_calls_${TERRAZZO_SYSTEM}.cpp io/temporary_file.cpp
    syntax/colors.cpp syntax/parse_json.cpp syntax/parse_tree.cpp syntax/parse_xml.cpp syntax/xml_references.cpp
    tile_data/base64.cpp tile_data/compression.cpp tile_data/csv.cpp tile_data/gid_kernels.cpp
    tile_data/text_kernels.cpp tile_data/tile_elements.cpp)
terrazzo_inline_freely(terrazzo_format)

terrazzo_add_module(format_read SOURCES
    load.cpp
    read/capture_source.cpp read/schema.cpp
    read/dependencies.cpp read/image_header.cpp read/name_pattern.cpp read/read_map.cpp read/read_objects.cpp
    read/read_project.cpp read/read_properties.cpp read/read_references.cpp read/read_tileset.cpp read/read_wang.cpp
    read/read_world.cpp read/reader.cpp read/regex_compiler.cpp read/regex_matcher.cpp read/resource_cache.cpp
    tile_data/cell_reader.cpp tile_data/gid_table.cpp)
terrazzo_inline_freely(terrazzo_format_read)

terrazzo_add_module(format_write SOURCES
    save.cpp
    syntax/serialize.cpp
    write/cell_encoder.cpp write/write_csv.cpp write/write_lua.cpp
    write/gid_numbering.cpp write/write_map.cpp write/write_objects.cpp write/write_properties.cpp
    write/write_tileset.cpp write/write_types.cpp write/write_world.cpp write/writer.cpp write/restore_extras.cpp
    write/merge_extras.cpp)
