#include "format/interface/merge_extras.hpp"

#include "base/text.hpp"
#include "format/interface/source_data.hpp"
#include "format/syntax/record_keys.hpp"

namespace tz::format {
namespace {

using ExtraTable = decltype(SourceData::extras);

/// The names of the merged nodes are stored in their files' data.
struct MergedSourceData : SourceData {
    SourceDetails ours;
    SourceDetails theirs;
};

bool is_same_node(const OutputNode& a, const OutputNode& b) {
    return std::tie(a.name, a.kind, a.text) == std::tie(b.name, b.kind, b.text) &&
           std::ranges::equal(a.children, b.children, is_same_node);
}

bool contains_extra(const ExtraTable& table, const std::string& key, const ExtraNode& extra) {
    const auto entry = table.find(key);
    return entry != table.end() && std::ranges::any_of(entry->second, [&](const ExtraNode& other) {
               return is_same_node(other.node, extra.node);
           });
}

template <class Id>
void renumber_key(std::string& key, std::string_view prefix, const std::unordered_map<Id, Id>& new_ids) {
    if (!key.starts_with(prefix))
        return;
    const std::size_t length = std::min(key.find_first_of("/#"), key.size()) - prefix.size();
    const auto entry =
        new_ids.find(Id{parse_small_uint(std::string_view(key).substr(prefix.size(), length))});
    if (entry != new_ids.end())
        key.replace(prefix.size(), length, std::to_string(std::to_underlying(entry->second)));
}

ExtraTable get_renumbered_extras(const RenumberedDetails& source) {
    const auto renumber = [&](std::string key) {
        renumber_key(key, RecordKeys::layer_prefix, source.new_layer_ids);
        renumber_key(key, RecordKeys::object_prefix, source.new_object_ids);
        return key;
    };
    ExtraTable table;
    for (const auto& [key, extras] : source.details.get_data()->extras)
        for (const ExtraNode& extra : extras)
            table[renumber(key)].push_back({extra.node, renumber(extra.next_sibling)});
    return table;
}

std::string format_extra(const OutputNode& node) {
    return node.kind >= OutputNode::Kind::Record ? serialize_json(node, Whitespace::None) : node.text;
}

} // namespace

MergedExtras merge_extras(const SourceDetails& base, const SourceDetails& ours,
                          const RenumberedDetails& theirs) {
    const SourceData* our_data = ours.get_data();
    if (!our_data || !theirs.details.get_data() || theirs.details.get_data()->syntax != our_data->syntax)
        return {ours};
    const ExtraTable base_extras = base.get_data() ? base.get_data()->extras : ExtraTable();
    const ExtraTable their_extras = get_renumbered_extras(theirs);
    const auto merged = std::make_shared<MergedSourceData>(*our_data, ours, theirs.details);
    for (auto& [key, extras] : merged->extras)
        std::erase_if(extras, [&](const ExtraNode& extra) {
            return contains_extra(base_extras, key, extra) && !contains_extra(their_extras, key, extra);
        });
    std::vector<ExtraConflict> conflicts;
    for (const auto& [key, extras] : their_extras)
        for (const ExtraNode& extra : extras) {
            if (contains_extra(base_extras, key, extra) || contains_extra(our_data->extras, key, extra))
                continue;
            // Only XML's elements and comments may repeat.
            const bool is_unique =
                our_data->syntax == Syntax::Json || extra.node.kind < OutputNode::Kind::Record;
            std::vector<ExtraNode>& siblings = merged->extras[key];
            const auto rival = std::ranges::find_if(
                siblings, [&](const ExtraNode& other) { return other.node.name == extra.node.name; });
            if (is_unique && rival != siblings.end())
                conflicts.push_back(
                    {key, std::string(extra.node.name), format_extra(rival->node), format_extra(extra.node)});
            else
                siblings.push_back(extra);
        }
    return {SourceDetails(merged), std::move(conflicts)};
}

} // namespace tz::format
