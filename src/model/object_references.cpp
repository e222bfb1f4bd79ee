#include "model/interface/object_references.hpp"

namespace tz::model {
namespace {

void remap_value(Value& value, const ObjectIdMap& new_ids) {
    if (auto* id = std::get_if<ObjectId>(&value.data); id && *id != ObjectId::None && new_ids.contains(*id))
        *id = new_ids.at(*id);
    else if (auto* members = std::get_if<Properties>(&value.data))
        remap_object_references(*members, new_ids);
    else if (auto* items = std::get_if<ValueList>(&value.data))
        for (Value& item : *items)
            remap_value(item, new_ids);
}

} // namespace

void remap_object_references(Properties& properties, const ObjectIdMap& new_ids) {
    for (const Property& property : properties)
        remap_value(*properties.find(property.name), new_ids);
}

} // namespace tz::model
