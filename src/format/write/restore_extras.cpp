/// Inserts the comments and unknown fields of a loaded file into the tree that is about to be written.
#include "format/syntax/record_keys.hpp"
#include "format/write/writer.hpp"

#include "base/text.hpp"

namespace tz::format {
namespace {

using NodeType = OutputNode::Kind;

std::string_view get_field_text(const OutputNode& record, std::string_view name) {
    const auto found = std::ranges::find(record.children, name, &OutputNode::name);
    return found == record.children.end() ? std::string_view() : found->text;
}

class ExtraInserter {
public:
    explicit ExtraInserter(const SourceData& source)
        : extras_(source.extras), is_xml_(source.syntax == Syntax::Xml) {
        const auto first = extras_.lower_bound(std::string(RecordKeys::object_prefix));
        has_object_extras_ = first != extras_.end() && first->first.starts_with(RecordKeys::object_prefix);
    }

    /// `is_layer` is true for a layer of a map, and for its JSON array of objects.
    void insert_into(OutputNode& record, const std::string& key, bool is_layer) {
        const auto found = extras_.find(key);
        PendingExtras pending;
        if (found != extras_.end())
            for (const ExtraNode& extra : found->second)
                if (!is_duplicate_field(record, extra.node))
                    pending.add(extra);
        insert_among_children(record, key, is_layer, pending);
        for (const ExtraNode* extra : pending.in_order)
            if (pending.by_next_sibling.contains(extra->next_sibling))
                record.add(extra->node);
    }

private:
    /// The extras of one record that have not been inserted yet.
    struct PendingExtras {
        std::vector<const ExtraNode*> in_order;
        std::unordered_map<std::string_view, std::vector<const ExtraNode*>> by_next_sibling;

        void add(const ExtraNode& extra) {
            in_order.push_back(&extra);
            by_next_sibling[extra.next_sibling].push_back(&extra);
        }
    };

    bool is_duplicate_field(const OutputNode& record, const OutputNode& extra) const {
        const bool must_be_unique = !is_xml_ || extra.kind < NodeType::Record;
        return must_be_unique && std::ranges::contains(record.children, extra.name, &OutputNode::name);
    }

    /// `container` is the record with `key`, or in XML one of its arrays, which have no element of their own.
    void insert_among_children(OutputNode& container, const std::string& key, bool is_layer,
                               PendingExtras& pending) {
        const bool is_array = container.kind == NodeType::Array;
        const bool has_map_objects = is_array && is_layer && container.name == "objects";
        if (has_map_objects && !has_object_extras_ && pending.in_order.empty())
            return;
        if (const auto deferred = std::exchange(container.deferred, {}))
            for (std::size_t i = 0; i < deferred->count; ++i)
                container.add(deferred->make(i));
        for (OutputNode& child : std::exchange(container.children, {})) {
            if (is_xml_ && child.kind == NodeType::Array) {
                insert_among_children(child, key, is_layer, pending);
            } else if (child.kind >= NodeType::Record) {
                const bool is_layer_item = is_array && container.name == "layers";
                const auto get_field = [&](std::string_view name) { return get_field_text(child, name); };
                const int id = parse_number<int>(get_field("id")).value_or(0);
                const std::string child_key =
                    is_layer_item ? keys_.make_layer_key(id)
                    : has_map_objects
                        ? keys_.make_object_key(id)
                        : keys_.make_child_key(key, is_array && !is_xml_ ? "" : child.name, get_field);
                insert_preceding_extras(container, child_key, pending);
                insert_into(child, child_key, is_layer_item || (is_layer && child.kind == NodeType::Array));
            }
            container.add(std::move(child));
        }
    }

    static void insert_preceding_extras(OutputNode& container, const std::string& sibling_key,
                                        PendingExtras& pending) {
        const auto preceding = pending.by_next_sibling.extract(sibling_key);
        if (!preceding)
            return;
        for (const ExtraNode* extra : preceding.mapped())
            container.add(extra->node);
    }

    const std::map<std::string, std::vector<ExtraNode>>& extras_;
    bool is_xml_;
    bool has_object_extras_ = false;
    RecordKeys keys_;
};

} // namespace

void restore_extras(OutputNode& document, const SourceData& source) {
    ExtraInserter(source).insert_into(document, std::string(RecordKeys::document_key), false);
}

} // namespace tz::format
