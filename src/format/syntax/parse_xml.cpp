#include "base/text.hpp"
#include "format/interface/parse_tree.hpp"
#include "format/syntax/xml_references.hpp"
#include "format/tile_data/text_kernels.hpp"
#include "format/tile_data/tile_elements.hpp"

#include <pugixml.hpp>

namespace tz::format {
namespace {

/// Returns true for the `<data>` or a `<chunk>` of a map's tile layer.
bool is_cell_container(pugi::xml_node element) {
    const auto leave = [&](std::string_view name) {
        const bool matches = element.name() == name;
        element = matches ? element.parent() : element;
        return matches;
    };
    leave("chunk");
    if (!leave("data") || !leave("layer"))
        return false;
    while (leave("group")) {
    }
    return element == element.root().first_element_by_path("map");
}

/// Returns the offset at which the tile data that starts at `first` ends: text, or else `<tile>` elements.
std::size_t find_tile_data_end(std::string_view source, std::size_t first) {
    TileElementScanner elements(source.substr(first));
    if (elements.skip_remaining() > 0 && elements.get_rest().starts_with("</"))
        return source.size() - elements.get_rest().size();
    return find_markup(source, first);
}

class XmlConverter {
public:
    XmlConverter(ParseTree& tree, pugi::xml_node root)
        : tree_(tree), start_(root.name() - root.offset_debug()) {}

    std::optional<SyntaxError> add_element(pugi::xml_node element, std::size_t parent, int depth) {
        const char* name = element.name();
        if (depth > tree_.max_depth)
            return SyntaxError{.offset = get_offset(name), .too_deep = true};
        const std::size_t index = tree_.add(parent, NodeKind::Record, name, "", get_offset(name));
        for (auto field = element.first_attribute(); !field.empty(); field = field.next_attribute()) {
            const char* field_name = field.name();
            tree_.add(index, NodeKind::Text, field_name, field.value(), get_offset(field_name));
        }
        std::string* joined_texts = nullptr;
        for (auto child = element.first_child(); !child.empty(); child = child.next_sibling()) {
            if (child.type() == pugi::node_comment)
                add_comment(child, tree_.nodes[index].offset);
            else if (child.type() != pugi::node_element)
                add_text(tree_.nodes[index], child, joined_texts);
            else if (auto syntax_error = add_element(child, index, depth + 1))
                return syntax_error;
        }
        tree_.close(index);
        return {};
    }

    void add_comment(pugi::xml_node comment, std::optional<std::uint32_t> parent_offset) {
        tree_.comments.push_back(
            {comment.value(), static_cast<std::uint32_t>(get_offset(comment.value())), parent_offset});
    }

private:
    std::size_t get_offset(const char* text) const { return static_cast<std::size_t>(text - start_); }

    /// Comments and CDATA sections split an element's text into fragments.
    void add_text(NodeData& node, pugi::xml_node fragment, std::string*& joined_texts) {
        const TileDataSpan* data_span = tree_.match_next_span(get_offset(fragment.value()));
        std::string_view text = data_span ? data_span->text : fragment.value();
        // Anywhere else `<tile>` elements are unknown markup, which must stay markup.
        if (data_span && trim_whitespace(text).starts_with('<') && !is_cell_container(fragment.parent()))
            --tree_.matched_span_count;
        if (node.text_size > 0) {
            if (!joined_texts)
                joined_texts = &tree_.joined_texts.emplace_front(node.text, node.text_size);
            text = joined_texts->append(text);
        }
        node.text = text.data();
        node.text_size = static_cast<std::uint32_t>(text.size());
    }

    ParseTree& tree_;
    const char* start_;
};

std::size_t get_code_unit_size(pugi::xml_encoding encoding) {
    if (encoding == pugi::encoding_utf16_le || encoding == pugi::encoding_utf16_be)
        return 2;
    return encoding == pugi::encoding_utf32_le || encoding == pugi::encoding_utf32_be ? 4 : 1;
}

} // namespace

std::vector<std::string_view> find_xml_tile_data(std::string_view source) {
    constexpr std::size_t min_span_size = 64;
    std::vector<std::string_view> spans;
    for (std::size_t tag = find_word(source, "<data", 0); tag < source.size();
         tag = find_word(source, "<data", tag)) {
        do {
            const std::size_t first = std::min(source.find('>', tag), source.size() - 1) + 1;
            tag = find_tile_data_end(source, first);
            if (tag - first >= min_span_size && source.substr(tag).starts_with('<'))
                spans.push_back(source.substr(first, tag - first));
        } while (source.substr(tag).starts_with("<chunk") || source.substr(tag).starts_with("</chunk"));
    }
    return spans;
}

std::optional<SyntaxError> parse_xml(ParseTree& tree) {
    const std::optional<std::size_t> invalid_line = find_line_not_in_utf8(tree.text);
    // Parsing in place replaces the references.
    std::optional<SyntaxError> reference_error = find_invalid_reference(tree.text);
    const auto parser = std::make_shared<pugi::xml_document>();
    const pugi::xml_parse_result result = parser->load_buffer_inplace(
        tree.text.data(), tree.text.size(),
        pugi::parse_default | pugi::parse_comments | pugi::parse_ws_pcdata_single);
    tree.unit_bytes = get_code_unit_size(result.encoding);
    if (result.status == pugi::status_no_document_element)
        return SyntaxError{tree.text.empty()
                               ? "the file is empty"
                               : "the file is neither XML nor JSON in UTF-8; JSON allows no comments"};
    if (!result)
        return SyntaxError{"the XML is malformed or truncated: " + to_lower_case(result.description()),
                           result.offset};
    if (result.encoding != pugi::encoding_utf8)
        tree.parser = parser;
    else if (invalid_line)
        return SyntaxError{"the text is not valid UTF-8; save the file as UTF-8", invalid_line};
    if (reference_error)
        return reference_error;
    XmlConverter converter(tree, parser->document_element());
    for (const pugi::xml_node child : parser->children()) {
        if (child.type() == pugi::node_comment)
            converter.add_comment(child, {});
        if (child.type() != pugi::node_element)
            continue;
        if (!tree.nodes.empty())
            return SyntaxError{"the XML has a second root element", child.offset_debug()};
        if (auto error = converter.add_element(child, 0, 0))
            return error;
    }
    return {};
}

} // namespace tz::format
