#pragma once

#include <terrazzo/model/properties.hpp>

#include <unordered_map>

namespace tz::model {

/// From old object ids to new ones.
using ObjectIdMap = std::unordered_map<ObjectId, ObjectId>;

/// Replaces each object reference that is a key of `new_ids`, including those in class and list values.
void remap_object_references(Properties& properties, const ObjectIdMap& new_ids);

} // namespace tz::model
