terrazzo_add_module(rules SOURCES
    automap.cpp
    input_grid.cpp
    input_window.cpp
    match_kernels.cpp
    rule_compiler.cpp
    rule_layers.cpp
    rule_output.cpp
    rule_pass.cpp
    rule_regions.cpp
    rules_file.cpp
    stamp.cpp
    terrain.cpp
    terrain_filler.cpp
    transfer.cpp
    wang_table.cpp
)
