#pragma once

#include <terrazzo/model/map.hpp>

#include <unordered_map>

namespace tz::format {

/// The details of a file whose layers and objects have been renumbered since it was loaded.
struct RenumberedDetails {
    const SourceDetails& details;
    const std::unordered_map<LayerId, LayerId>& new_layer_ids;
    const std::unordered_map<ObjectId, ObjectId>& new_object_ids;
};

/// An unknown field to which both sides gave different values.
struct ExtraConflict {
    std::string record;
    std::string field;
    std::string our_value;
    std::string their_value;
};

struct MergedExtras {
    SourceDetails details;
    std::vector<ExtraConflict> conflicts;
};

/// Returns `ours` with the comments and unknown fields that `theirs` has added to `base` or removed from it.
/// They are specific to a syntax, so those of another are omitted, as when converting.
MergedExtras merge_extras(const SourceDetails& base, const SourceDetails& ours,
                          const RenumberedDetails& theirs);

} // namespace tz::format
