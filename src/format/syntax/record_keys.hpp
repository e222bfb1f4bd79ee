#pragma once

#include "base/paths.hpp"
#include "format/interface/keywords.hpp"

#include <format>
#include <unordered_map>

namespace tz::format {

/// Generates the keys that match the records of a loaded file with those of the file being saved. A layer or
/// a map's object is keyed by its id alone, so its key survives a move; any other record by its path from
/// there.
class RecordKeys {
public:
    /// The key of the document, whose only record is the root.
    static constexpr std::string_view document_key = "document";
    static constexpr std::string_view layer_prefix = "layer ";
    static constexpr std::string_view object_prefix = "object ";

    std::string make_layer_key(int id) { return make_unique(std::format("{}{}", layer_prefix, id)); }
    std::string make_object_key(int id) { return make_unique(std::format("{}{}", object_prefix, id)); }

    /// `name` is empty for an item of a JSON array. `get_field(name)` returns the text of one of the record's
    /// scalar fields, or empty.
    template <class GetField>
    std::string make_child_key(std::string_view parent_key, std::string_view name,
                               const GetField& get_field) {
        std::string key = std::format("{}/{}", parent_key, name);
        if (parent_key == document_key)
            return key;
        for (const std::string_view field :
             make_string_array("id", "tileid", "name", "regexp", "source", "fileName"))
            // Saving rewrites a path's directory, and adds ids of 0.
            if (const std::string_view value = get_field(field); !value.empty() && value != "0")
                return make_unique(
                    std::format("{}={}", key, std::hash<std::string_view>()(get_file_name(value))));
        return make_unique(std::move(key));
    }

private:
    std::string make_unique(std::string key) {
        const int occurrence = occurrences_[key]++;
        return occurrence == 0 ? key : std::format("{}#{}", key, occurrence);
    }

    std::unordered_map<std::string, int> occurrences_;
};

} // namespace tz::format
