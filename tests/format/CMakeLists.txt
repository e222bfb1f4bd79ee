terrazzo_add_tests(format SOURCES
    atomic_file_test.cpp cells_test.cpp check_test.cpp codegen_test.cpp diagnostics_test.cpp files_test.cpp limits_test.cpp
    load_test.cpp file_variants_test.cpp world_pattern_test.cpp
    export_test.cpp memory_test.cpp source_details_test.cpp properties_test.cpp save_test.cpp ../support/model_difference.cpp)
terrazzo_test_instruction_sets(format)

# The header that codegen_test.cpp includes is generated from a project full of awkward names.
terrazzo_add_program(test_format_codegen SOURCES generate_header.cpp)
add_custom_command(OUTPUT awkward_types.hpp DEPENDS test_format_codegen awkward.tiled-project
    COMMAND test_format_codegen ${CMAKE_CURRENT_SOURCE_DIR}/awkward.tiled-project awkward_types.hpp)
target_sources(test_format PRIVATE awkward_types.hpp)
target_include_directories(test_format SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
if(MINGW)
    # Unoptimized, this unit has more sections than an ordinary COFF object allows.
    target_compile_options(test_format PRIVATE -Wa,-mbig-obj)
endif()
# GoogleTest has no character classes on Windows. With fewer samples, the last test generates a pattern beyond the limit.
terrazzo_skip_under_wine(format Preserving.UnknownFieldsFollowTheirOwnerThroughEdits
    Preserving.TilesetsTemplatesAndWorldsKeepThemToo WorldPattern.AgreesWithTheStandardLibrary)
