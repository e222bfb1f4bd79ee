#pragma once

/// XML and JSON parsed into one kind of tree, so that everything after parsing is written once.

#include "format/interface/operation_budget.hpp"

#include <terrazzo/model/result.hpp>

#include <cstdint>
#include <forward_list>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace tz::format {

enum class NodeKind : std::uint8_t {
    Absent,  ///< Also JSON's null.
    Text,    ///< An attribute or a string.
    Number,  ///< Stored as its source text.
    Boolean, ///< Stored as its source text.
    Record,  ///< An element, with its attributes and then its child elements; or an object.
    Array,
    Numbers, ///< An unparsed array of gids or terrain colors. Its text is the source between the brackets.
};

/// One node. A parse tree stores all nodes in one array, in preorder.
struct NodeData {
    const char* name = "";
    const char* text = "";
    std::uint32_t name_size = 0;
    std::uint32_t text_size = 0;
    std::uint32_t span = 1;   ///< The number of nodes in this subtree, including this one.
    std::uint32_t offset = 0; ///< A byte offset in `ParseTree::text`.
    std::uint32_t child_names =
        0; ///< A Bloom filter of the children's `get_name_bit`, so that most absent names need no search.
    NodeKind kind = NodeKind::Absent;
    /// Set when a lookup finds this node, so that the search for unknown fields can skip it.
    mutable bool is_read = false;
};

constexpr std::uint32_t get_name_bit(std::string_view name) {
    return name.empty() ? 0 : 1U << (name.size() * 7 + name.front() * 3U + name.back()) % 32;
}

/// A lookup key. For a string literal, `bit` is computed at compile time.
struct Key {
    template <std::size_t Size>
    consteval Key(const char (&literal)[Size]) : Key(std::string_view(literal, Size - 1)) {}
    constexpr Key(std::string_view name)
        : text(name.data()), size(static_cast<std::uint32_t>(name.size())), bit(get_name_bit(name)) {}

    const char* text;
    std::uint32_t size;
    std::uint32_t bit;
};

class NodeRange;

/// A handle to a `NodeData`. An absent node converts to false, and has no text and no children.
class Node {
public:
    Node() = default;
    explicit Node(const NodeData* node) : data_(node) {}

    explicit operator bool() const { return kind() != NodeKind::Absent; }
    NodeKind kind() const { return data_->kind; }
    bool is_scalar() const { return kind() < NodeKind::Record; }
    bool has_children() const { return data_->span > 1; }
    /// Empty for an item of an array.
    std::string_view name() const { return {data_->name, data_->name_size}; }
    /// A scalar's value, or the text directly in an element.
    std::string_view text() const { return {data_->text, data_->text_size}; }
    std::uint32_t offset() const { return data_->offset; }
    bool is_read() const { return data_->is_read; }
    /// The node must not be absent.
    Node mark_read() const {
        data_->is_read = true;
        return *this;
    }

    /// The first child of that name.
    Node operator[](Key key) const { return data_->child_names & key.bit ? search(key) : Node(); }
    Node or_else(Node other) const { return *this ? *this : other; }

    Node first_child() const { return has_children() ? Node(data_ + 1) : Node(); }
    NodeRange children() const;
    /// The items of an array, or the child elements of that name.
    NodeRange items(std::string_view element) const;
    /// The children that are elements or objects.
    NodeRange records() const;

private:
    Node search(Key key) const {
        for (const NodeData* child = data_ + 1; child != data_ + data_->span; child += child->span) {
            if (child->name_size != key.size)
                continue;
            // Names are short enough that an inline loop is faster than memcmp.
            std::uint32_t common_length = 0;
            while (common_length < key.size && child->name[common_length] == key.text[common_length])
                ++common_length;
            if (common_length == key.size)
                return Node(child).mark_read();
        }
        return {};
    }

    static constexpr NodeData absent{};
    const NodeData* data_ = &absent;
};

/// A range of sibling nodes, optionally only the elements with one name. Also acts as its own iterator.
class NodeRange {
public:
    enum class Filter : std::uint8_t { None, Records, NamedRecords };

    NodeRange(const NodeData& parent, Filter filter, std::string_view element = {})
        : current_(&parent + 1), end_(&parent + parent.span), element_(element), filter_(filter) {
        skip_unmatched();
    }

    NodeRange begin() const { return *this; }
    std::default_sentinel_t end() const { return {}; }
    bool operator==(std::default_sentinel_t) const { return current_ == end_; }
    Node operator*() const {
        return filter_ == Filter::NamedRecords ? Node(current_).mark_read() : Node(current_);
    }
    void operator++() {
        current_ += current_->span;
        skip_unmatched();
    }

    std::size_t count() const {
        std::size_t total = 0;
        for (NodeRange rest = *this; rest != end(); ++rest)
            ++total;
        return total;
    }

private:
    void skip_unmatched() {
        while (filter_ != Filter::None && current_ != end_ &&
               (current_->kind != NodeKind::Record ||
                (filter_ == Filter::NamedRecords && Node(current_).name() != element_)))
            current_ += current_->span;
    }

    const NodeData* current_;
    const NodeData* end_;
    std::string_view element_;
    Filter filter_;
};

inline NodeRange Node::children() const {
    return {*data_, NodeRange::Filter::None};
}

inline NodeRange Node::records() const {
    return {*data_, NodeRange::Filter::Records};
}
inline NodeRange Node::items(std::string_view element) const {
    return {*data_,
            kind() == NodeKind::Array || element.empty() ? NodeRange::Filter::None
                                                         : NodeRange::Filter::NamedRecords,
            element};
}

/// Tile data that bypasses the parser. It is most of a large map's bytes, and the vector kernels decode it
/// faster.
struct TileDataSpan {
    std::string_view text;  ///< In the source.
    std::size_t offset = 0; ///< The offset of its one-character placeholder in `ParseTree::text`.
};

struct XmlComment {
    std::string_view text;
    std::uint32_t offset = 0; ///< In `ParseTree::text`.
    std::optional<std::uint32_t>
        parent_offset; ///< The offset of the enclosing element; empty outside the root.
};

/// A parser's input and output.
struct ParseTree {
    std::string text; ///< The source without its tile data spans. The parser may modify it.
    std::vector<TileDataSpan> tile_data_spans;
    std::size_t matched_span_count = 0;
    int max_depth = 0;
    std::vector<NodeData> nodes;
    std::vector<XmlComment> comments;            ///< In document order.
    std::size_t unit_bytes = 1;                  ///< The code unit size of the source's encoding.
    std::shared_ptr<void> parser;                ///< Set if entries point into the parser's memory.
    std::forward_list<std::string> joined_texts; ///< Element text that was split into several fragments.

    /// Appends a child to the entry at index `parent`. Returns its index.
    std::size_t add(std::size_t parent, NodeKind kind, std::string_view name, std::string_view value,
                    std::size_t offset) {
        // Initialized in place: copying a temporary that was just written field by field causes a
        // store-forwarding stall.
        NodeData& node = nodes.emplace_back();
        node.name = name.data();
        node.text = value.data();
        node.name_size = static_cast<std::uint32_t>(name.size());
        node.text_size = static_cast<std::uint32_t>(value.size());
        node.offset = static_cast<std::uint32_t>(offset);
        node.kind = kind;
        nodes[parent].child_names |= get_name_bit(name);
        return nodes.size() - 1;
    }
    /// Finalizes the node at `index`, after all its descendants have been added.
    void close(std::size_t index) { nodes[index].span = static_cast<std::uint32_t>(nodes.size() - index); }
    /// Returns the next unmatched span if its placeholder is at `offset`, and otherwise null.
    const TileDataSpan* match_next_span(std::size_t offset) {
        return matched_span_count < tile_data_spans.size() &&
                       tile_data_spans[matched_span_count].offset == offset
                   ? &tile_data_spans[matched_span_count++]
                   : nullptr;
    }
};

struct SyntaxError {
    std::string message; ///< Empty if `too_deep`.
    std::optional<std::size_t> offset;
    bool too_deep = false;
};

/// Heuristic searches for tile data. After a false positive the parser fails or leaves a span unmatched, and
/// the caller parses again without spans.
std::vector<std::string_view> find_xml_tile_data(std::string_view source);
std::vector<std::string_view> find_json_tile_data(std::string_view source);

std::optional<SyntaxError> parse_xml(ParseTree& tree);
std::optional<SyntaxError> parse_json(ParseTree& tree);
bool is_utf8(std::string_view text);
/// Returns the offset of the first line that is not valid UTF-8.
std::optional<std::size_t> find_line_not_in_utf8(std::string_view text);

/// A parsed file, which owns its nodes.
class ParsedFile {
public:
    /// Detects the syntax from the content.
    ParsedFile(std::string path, std::string source, const Limits& limits, OperationBudget& budget);
    ParsedFile(const ParsedFile&) = delete;
    ParsedFile& operator=(const ParsedFile&) = delete;

    /// If this is set, the root is absent.
    const std::optional<Diagnostic>& error() const { return error_; }
    const std::string& path() const { return path_; }
    bool is_xml() const { return is_xml_; }
    bool uses_crlf() const;
    const std::vector<XmlComment>& comments() const { return tree_.comments; }
    /// The size of the text that was parsed, which bounds the total size of its strings.
    std::size_t get_text_size() const { return tree_.text.size(); }
    Node root() const { return error_ ? Node() : Node(tree_.nodes.data()); }
    /// Returns the 1-based line, or 0 for an absent node.
    int get_line(Node node) const { return node || !node.name().empty() ? get_line_at(node.offset()) : 0; }

private:
    std::optional<SyntaxError> parse(const std::vector<std::string_view>& tile_data, int max_depth);
    int get_line_at(std::size_t offset) const;
    bool charge_for_parsing(const std::vector<std::string_view>& tile_data, OperationBudget& budget);

    std::string path_;
    std::string source_;
    bool is_xml_ = true;
    ParseTree tree_;
    TemporaryCharge charge_;
    std::optional<Diagnostic> error_;
    mutable std::vector<std::size_t> line_starts_; ///< Offsets in `ParseTree::text`, computed on first use.
};

} // namespace tz::format
