terrazzo_add_module(model SOURCES
    change_log.cpp colors.cpp diagnostic.cpp edit.cpp geometry.cpp map.cpp object_layer.cpp
    object_references.cpp project.cpp properties.cpp property_view.cpp slot_order.cpp tile_layer.cpp tileset.cpp
    tileset_identity.cpp value_conversion.cpp)
