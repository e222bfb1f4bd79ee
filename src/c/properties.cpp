#include "c/handles.hpp"

#include <terrazzo/model/property_view.hpp>

using namespace tz;
using namespace tz::c;

namespace {

/// Returns no value if the owner does not exist.
std::optional<PropertyView> find_properties(const tz_properties& owner) {
    if (owner.kind == TZ_OWNER_NONE)
        return PropertyView();
    const Map& map = owner.map->get();
    const auto get_view = [&](const auto* source) {
        return source ? std::optional(properties_of(*source, map.project.get())) : std::nullopt;
    };
    const TileRef tile = require_tileset(map, owner.tile).code == TZ_OK ? from_c(map, owner.tile) : TileRef{};
    switch (owner.kind) {
    case TZ_OWNER_MAP: return properties_of(map);
    case TZ_OWNER_LAYER: return get_view(map.find_layer(LayerId{owner.id}));
    case TZ_OWNER_OBJECT: return get_view(map.find_object(ObjectId{owner.id}).object);
    case TZ_OWNER_TILESET: return get_view(tile.tileset.get());
    case TZ_OWNER_TILE: return get_view(tile ? &tile : nullptr);
    default:
        const ObjectLayer* shapes = find_collision_layer(find_collision_tile(tile));
        return get_view(shapes ? shapes->find(ObjectId{owner.id}) : nullptr);
    }
}

Check validate_owner(const tz_properties& owner) {
    return TZ_CHECK(is_enumerator(owner.kind, TZ_OWNER_TILE_SHAPE),
                    owner.kind == TZ_OWNER_NONE ? Check() : Check(owner.map));
}

/// Reads the property `name` as a `T`, and stores `convert` of it in `*output`.
template <class T, class Output, class Convert = std::identity>
tz_status read_property(const tz_properties& owner, const char* name, Output* output, Convert convert = {}) {
    return run(TZ_CHECK(validate_owner(owner), name, output), [&]() -> tz_status {
        const Lookup<T> found = find_properties(owner).value_or(PropertyView()).get<T>(name);
        if (!found)
            return found.missing() ? TZ_ERROR_NOT_FOUND : TZ_ERROR_TYPE_MISMATCH;
        *output = convert(*found);
        return TZ_OK;
    });
}

/// Converts values to their C form, in storage of the map.
class PropertyExporter {
public:
    explicit PropertyExporter(tz_map& map) : map_(map) {}

    /// Copies its argument before it frees the previous result, which the caller's `name` may point into.
    const std::vector<tz_property>& export_properties(Properties properties) {
        map_.property_values.clear();
        map_.property_arrays.clear();
        return convert_members(map_.property_values.emplace_back(std::move(properties)));
    }

private:
    const std::vector<tz_property>& convert_members(const Properties& members) {
        return convert_all(members, map_.property_arrays.emplace_back(), [&](const Property& member) {
            return convert_value(member.name.c_str(), member.value);
        });
    }

    tz_property convert_value(const char* name, const Value& value) {
        tz_property output{.name = name,
                           .custom_type = value.custom_type.c_str(),
                           .string = "",
                           .type = std::to_underlying(value.type())};
        switch (value.type()) {
        case ValueType::String: output.string = value.get_if<std::string>()->c_str(); break;
        case ValueType::Int: output.integer = *value.get_if<int>(); break;
        case ValueType::Float: output.number = *value.get_if<double>(); break;
        case ValueType::Bool: output.boolean = *value.get_if<bool>(); break;
        case ValueType::Color:
            output.boolean = value.get_if<std::optional<Color>>()->has_value();
            output.color = to_c(value.get_if<std::optional<Color>>()->value_or(transparent));
            break;
        case ValueType::File: output.string = value.get_if<FilePath>()->path.c_str(); break;
        case ValueType::Object: output.integer = std::to_underlying(*value.get_if<ObjectId>()); break;
        case ValueType::Class:
            export_array(convert_members(*value.get_if<Properties>()), &output.children, &output.child_count);
            break;
        case ValueType::List:
            export_array(convert_all(*value.get_if<ValueList>(), map_.property_arrays.emplace_back(),
                                     [&](const Value& item) { return convert_value("", item); }),
                         &output.children, &output.child_count);
            break;
        }

        return output;
    }

    tz_map& map_;
};

Check validate_value(const tz_property& property, int remaining_depth) {
    TZ_REQUIRE(is_enumerator(property.type, TZ_VALUE_LIST), is_array(property.children, property.child_count),
               Check(remaining_depth >= 0 ? TZ_OK : TZ_ERROR_LIMIT_EXCEEDED));
    for (const tz_property& child : std::span(property.children, property.child_count)) {
        TZ_REQUIRE(validate_value(child, remaining_depth - 1));
    }

    return {};
}

Value to_value(const tz_property& property) {
    Value value{.custom_type = std::string(to_string_view(property.custom_type))};
    const std::span children(property.children, property.child_count);
    switch (property.type) {
    case TZ_VALUE_STRING: value.data = std::string(to_string_view(property.string)); break;
    case TZ_VALUE_INT: value.data = int{property.integer}; break;
    case TZ_VALUE_FLOAT: value.data = property.number; break;
    case TZ_VALUE_BOOL: value.data = property.boolean; break;
    case TZ_VALUE_COLOR:
        value.data = property.boolean ? std::optional(from_c(property.color)) : std::nullopt;
        break;
    case TZ_VALUE_FILE: value.data = FilePath{std::string(to_string_view(property.string))}; break;
    case TZ_VALUE_OBJECT: value.data = ObjectId{property.integer}; break;
    case TZ_VALUE_CLASS: {
        Properties members;
        for (const tz_property& child : children)
            members.set(std::string(to_string_view(child.name)), to_value(child));
        value.data = std::move(members);
        break;
    }

    default: {
        ValueList items;
        convert_all(children, items, to_value);
        value.data = std::move(items);
    }
    }

    return value;
}

/// Calls `change(Properties&)` with the own properties of `owner`.
template <class Change>
Check edit_properties(const tz_properties& owner, const Change& change) {
    TZ_REQUIRE(is_in_range(owner.kind, TZ_OWNER_MAP, TZ_OWNER_OBJECT));
    Map& map = owner.map->edit();
    if (owner.kind == TZ_OWNER_OBJECT)
        return require_found(
            map.edit_object(ObjectId{owner.id}, [&](Object& object) { change(object.properties); }));
    Layer* layer = owner.kind == TZ_OWNER_LAYER ? map.find_layer(LayerId{owner.id}) : nullptr;
    TZ_REQUIRE(require_found(layer || owner.kind == TZ_OWNER_MAP));
    change(layer ? layer->properties : map.properties);
    return {};
}
} // namespace

tz_properties tz_get_map_properties(tz_map* map) {
    return {map, TZ_OWNER_MAP};
}

tz_properties tz_get_layer_properties(tz_map* map, tz_layer_id layer) {
    return {map, TZ_OWNER_LAYER, layer};
}

tz_properties tz_get_object_properties(tz_map* map, tz_object_id object) {
    return {map, TZ_OWNER_OBJECT, object};
}

tz_properties tz_get_tileset_properties(tz_map* map, uint32_t index) {
    return {map, TZ_OWNER_TILESET, 0, {index, 0}};
}

tz_properties tz_get_tile_properties(tz_map* map, tz_tile tile) {
    return {map, TZ_OWNER_TILE, 0, tile};
}

tz_status tz_get_int(tz_properties owner, const char* name, int32_t* value) {
    return read_property<int32_t>(owner, name, value);
}

tz_status tz_get_float(tz_properties owner, const char* name, double* value) {
    return read_property<double>(owner, name, value);
}

tz_status tz_get_bool(tz_properties owner, const char* name, bool* value) {
    return read_property<bool>(owner, name, value);
}

tz_status tz_get_color(tz_properties owner, const char* name, tz_color* value) {
    return read_property<Color>(owner, name, value, [](Color color) { return to_c(color); });
}

tz_status tz_get_object_id(tz_properties owner, const char* name, tz_object_id* value) {
    return read_property<ObjectId>(owner, name, value, [](ObjectId id) { return std::to_underlying(id); });
}

tz_status tz_get_enum(tz_properties owner, const char* name, uint32_t* value) {
    return read_property<EnumValue>(owner, name, value, [](const EnumValue& found) { return found.number; });
}

tz_status tz_get_string(tz_properties owner, const char* name, const char** value) {
    return read_property<std::string_view>(owner, name, value, to_c_string);
}

tz_status tz_get_file(tz_properties owner, const char* name, const char** value) {
    return read_property<FilePath>(owner, name, value, [&](const FilePath&) {
        // The argument is a temporary copy.
        return find_properties(owner)->find(name)->get_if<FilePath>()->path.c_str();
    });
}

tz_status tz_get_property(tz_properties owner, const char* name, tz_property* property) {
    return read_property<Value>(owner, name, property, [&](Value value) {
        const Properties own_properties{{name, std::move(value)}};
        const PropertyView view({&own_properties}, owner.map->get().project.get());
        return PropertyExporter(*owner.map).export_properties(view.resolved()).front();
    });
}

tz_status tz_list_properties(tz_properties owner, const tz_property** properties, size_t* count) {
    return run(TZ_CHECK(validate_owner(owner), properties, count), [&] {
        const std::optional<PropertyView> view = find_properties(owner);
        if (owner.kind == TZ_OWNER_NONE)
            export_array({}, properties, count);
        else if (view)
            export_array(PropertyExporter(*owner.map).export_properties(view->resolved()), properties, count);
        return require_found(view.has_value());
    });
}

tz_status tz_set_property(tz_properties owner, const tz_property* property) {
    return run(TZ_CHECK(is_editable(owner.map), property && property->name), [&]() -> Check {
        TZ_REQUIRE(validate_value(*property, owner.map->get_limits().nesting));
        return edit_properties(owner, [&](Properties& own_properties) {
            own_properties.set(property->name, to_value(*property));
        });
    });
}

tz_status tz_remove_property(tz_properties owner, const char* name) {
    return run(TZ_CHECK(is_editable(owner.map), name), [&] {
        return edit_properties(owner, [&](Properties& own_properties) { own_properties.remove(name); });
    });
}
