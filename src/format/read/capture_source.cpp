/// Collects the comments and unknown fields of a file.
#include "format/interface/resource_cache.hpp"
#include "format/read/read.hpp"
#include "format/read/schema.hpp"
#include "format/syntax/record_keys.hpp"

namespace tz::format {
namespace {

bool is_unknown_field(Node field, std::string_view record_name) {
    if (field.is_read() || field.name().empty())
        return false;
    const std::span known_fields = get_known_fields(record_name);
    return !known_fields.empty() && !std::ranges::contains(known_fields, field.name());
}

/// A fast test that may give false positives, so that most files need no `ExtraCollector`.
bool may_have_unknown_fields(Node record, std::string_view record_name) {
    for (const Node child : record.children())
        if (is_unknown_field(child, record_name) ||
            (child.has_children() &&
             may_have_unknown_fields(child, child.name().empty() ? record_name : child.name())))
            return true;
    return false;
}

class ExtraCollector {
public:
    explicit ExtraCollector(Reader& in) : in_(in) {
        for (const XmlComment& comment : in.parsed_file().comments())
            comments_[comment.parent_offset].push_back(comment);
    }

    void collect_document(std::string_view root_name, std::span<const Layer> layers) {
        const Node root = in_.parsed_file().root();
        const std::string root_key = make_child_key(RecordKeys::document_key, root);
        std::span<const XmlComment> comments = comments_[{}];
        std::vector<ExtraNode> extras;
        add_comments_before(root.offset(), comments, extras);
        for (ExtraNode& extra : extras)
            extra.next_sibling = root_key;
        add_comments_before(UINT32_MAX, comments, extras);
        store_extras(std::string(RecordKeys::document_key), std::move(extras));
        collect_record(root, root_name, root_key, {layers});
    }

private:
    /// The layers or objects of the model that the next child records were read into.
    struct ModelCursor {
        std::span<const Layer> layers;
        const ObjectLayer* objects = nullptr;
        std::size_t object_index = 0;
    };

    struct KeyedChild {
        std::string key;
        ModelCursor cursor;
    };

    std::string make_child_key(std::string_view parent_key, Node child) {
        return keys_.make_child_key(parent_key, child.name(),
                                    [&](std::string_view field) { return child[field].text(); });
    }

    KeyedChild identify_child(Node child, std::string_view name, const std::string& parent_key,
                              ModelCursor& cursor) {
        if (child.kind() == NodeKind::Array)
            return {make_child_key(parent_key, child), cursor};
        if (!cursor.layers.empty() &&
            (in_.is_xml() ? find_index(xml_layer_names, name).has_value() : name == "layers")) {
            const Layer& layer = cursor.layers.front();
            cursor.layers = cursor.layers.subspan(1);
            return {keys_.make_layer_key(std::to_underlying(layer.id)),
                    {layer.group() ? std::span(layer.group()->layers) : std::span<const Layer>(),
                     layer.objects()}};
        }
        if (cursor.objects && cursor.object_index < cursor.objects->size() &&
            name == (in_.is_xml() ? "object" : "objects"))
            return {keys_.make_object_key(std::to_underlying((*cursor.objects)[cursor.object_index++].id))};
        return {make_child_key(parent_key, child)};
    }

    bool has_schema(Node child, std::string_view name) const {
        // Before Tiled 1.2, these were JSON objects with user-defined keys.
        const bool is_legacy_object = !in_.is_xml() && child.kind() == NodeKind::Record &&
                                      (child.name() == "properties" || child.name() == "tiles");
        return !child.is_scalar() && !is_legacy_object && !get_known_fields(name).empty();
    }

    void collect_record(Node record, std::string_view name, const std::string& key, ModelCursor cursor) {
        std::span<const XmlComment> comments = get_comments_in(record);
        std::vector<ExtraNode> extras;
        std::size_t anchored_count = 0;
        for (const Node child : record.children()) {
            add_comments_before(child.offset(), comments, extras);
            const std::string_view child_name = child.name().empty() ? name : child.name();
            if (is_unknown_field(child, name)) {
                extras.push_back({copy_subtree(child)});
            } else if (has_schema(child, child_name) && in_.charge_memory(child, 2 * key.size() + 128)) {
                const KeyedChild keyed = identify_child(child, child_name, key, cursor);
                for (; anchored_count < extras.size(); ++anchored_count)
                    if (extras[anchored_count].node.kind >= OutputNode::Kind::Record)
                        extras[anchored_count].next_sibling = keyed.key;
                collect_record(child, child_name, keyed.key, keyed.cursor);
            } else {
                add_nested_comments(child, extras);
            }
        }
        add_comments_before(UINT32_MAX, comments, extras);
        store_extras(key, std::move(extras));
    }

    std::span<const XmlComment> get_comments_in(Node element) const {
        const auto found = comments_.find(element.offset());
        return found == comments_.end() ? std::span<const XmlComment>() : found->second;
    }

    void add_comments_before(std::uint32_t offset, std::span<const XmlComment>& comments,
                             std::vector<ExtraNode>& extras) {
        for (; !comments.empty() && comments.front().offset < offset; comments = comments.subspan(1))
            if (in_.charge_memory({}, 2 * sizeof(ExtraNode)))
                extras.push_back(
                    {{.kind = OutputNode::Kind::Comment, .text = std::string(comments.front().text)}});
    }

    /// Moves the comments of a legacy element, which is not written again, to its parent.
    void add_nested_comments(Node element, std::vector<ExtraNode>& extras) {
        std::span<const XmlComment> comments = get_comments_in(element);
        add_comments_before(UINT32_MAX, comments, extras);
        for (const Node child : element.records())
            add_nested_comments(child, extras);
    }

    OutputNode copy_subtree(Node source) {
        using enum OutputNode::Kind;
        if (!in_.charge_memory(source, 4 * sizeof(ExtraNode)))
            return {};
        OutputNode copy{.name = in_.source_data.names.emplace_front(source.name()),
                        .kind = Literal,
                        .text = std::string(source.text())};
        switch (source.kind()) {
        case NodeKind::Absent: copy.text = "null"; break;
        case NodeKind::Number:
        case NodeKind::Boolean: break;
        case NodeKind::Numbers: copy.text = '[' + copy.text + ']'; break;
        case NodeKind::Text: copy.kind = Text; break;
        case NodeKind::Record: copy.kind = Record; break;
        case NodeKind::Array: copy.kind = Array;
        }
        std::span<const XmlComment> comments = get_comments_in(source);
        std::vector<ExtraNode> children;
        for (const Node child : source.children()) {
            add_comments_before(child.offset(), comments, children);
            children.push_back({copy_subtree(child)});
        }
        add_comments_before(UINT32_MAX, comments, children);
        for (ExtraNode& child : children)
            copy.add(std::move(child.node));
        return copy;
    }

    void store_extras(const std::string& key, std::vector<ExtraNode> extras) {
        if (!extras.empty())
            in_.source_data.extras.emplace(key, std::move(extras));
    }

    Reader& in_;
    RecordKeys keys_;
    std::map<std::optional<std::uint32_t>, std::vector<XmlComment>> comments_; ///< By `parent_offset`.
};

/// Returns true if `tiled_version` is 1.10 or a later 1.x, whose schema is the one that the writer uses.
bool has_current_schema(std::string_view tiled_version) {
    const auto is_version_character = [](char c) {
        return is_digit(c) || is_letter(c) || c == '.' || c == '-';
    };
    return std::ranges::all_of(tiled_version, is_version_character) &&
           consume_until('.', tiled_version) == "1" &&
           parse_small_uint(consume_until('.', tiled_version)) >= 10;
}

} // namespace

SourceDetails capture_source_details(Reader& in, FileKind kind, std::span<const Layer> layers) {
    const ParsedFile& file = in.parsed_file();
    const Node root = file.root();
    SourceData& data = in.source_data;
    data.syntax = file.is_xml() ? Syntax::Xml : Syntax::Json;
    data.uses_crlf = file.uses_crlf();
    if (kind == FileKind::Map || kind == FileKind::Tileset) {
        const std::string_view version = root["version"].text();
        const std::string_view tiled_version = root["tiledversion"].text();
        if (has_current_schema(tiled_version) &&
            (version == "1.8" || version == "1.9" || has_current_schema(version))) {
            data.version = version;
            data.tiled_version = tiled_version;
        }
    }
    const std::string_view root_name = file_kind_names[std::to_underlying(kind)];
    if (!file.comments().empty() || may_have_unknown_fields(root, root_name))
        ExtraCollector(in).collect_document(root_name, layers);
    return SourceDetails(std::make_shared<const SourceData>(std::move(data)));
}

} // namespace tz::format
