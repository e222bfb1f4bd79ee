#pragma once

/// The syntax-independent tree from which a file is serialized.

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace tz::format {

/// An XML attribute or element, or a JSON value. Its name must outlive it.
struct OutputNode {
    enum class Kind : std::uint8_t {
        Text,
        Literal, ///< A number, `true` or `false`.
        Record,
        Array,   ///< XML has only its items.
        Cells,   ///< A record whose content in XML, and an array whose items in JSON, are `gids`.
        Tiles,   ///< An XML element with a `<tile>` for each of `gids`.
        Comment, ///< XML only.
    };

    /// Additional array items, generated one at a time during serialization, because nodes take far more
    /// memory than their text.
    struct Deferred {
        std::size_t count = 0;
        std::function<OutputNode(std::size_t)> make;
    };

    std::string_view name;
    Kind kind = Kind::Record;
    int row_length = 0;
    std::string text; ///< A scalar's value, or the content of an XML element.
    std::vector<OutputNode> children;
    std::vector<std::uint32_t> gids;
    std::shared_ptr<const Deferred> deferred;

    template <class Visit>
    void for_each_item(const Visit& visit) const {
        for (const OutputNode& item : children)
            visit(item);
        for (std::size_t i = 0; deferred && i < deferred->count; ++i)
            visit(deferred->make(i));
    }

    /// The returned reference is valid until the next child is added.
    OutputNode& add(OutputNode child) {
        if (children.empty())
            children.reserve(4);
        return children.emplace_back(std::move(child));
    }
    OutputNode& add_record(std::string_view child) { return add({child}); }
    OutputNode& add_array(std::string_view child) { return add({child, Kind::Array}); }
    void add_text(std::string_view child, std::string_view value) {
        add({child, Kind::Text, 0, std::string(value)});
    }
    void add_literal(std::string_view child, std::string value) {
        add({child, Kind::Literal, 0, std::move(value)});
    }
    void add_integer(std::string_view child, std::int64_t value) {
        add_literal(child, std::to_string(value));
    }
};

enum class Whitespace {
    None,
    Tiled, ///< As in Tiled's maps and tilesets.
    Plain, ///< JSON with one value a line, as in Tiled's worlds and projects.
};

/// `document` is the root element, or an array of it and the comments around it.
std::string serialize_xml(const OutputNode& document, Whitespace whitespace);
/// Keys are sorted. Under `Whitespace::Tiled`, arrays are wrapped after `wrap` items, unless that is 0.
std::string serialize_json(const OutputNode& root, Whitespace whitespace, int wrap = 0);

/// Members keep their order, and their names are written as they are.
std::string serialize_lua(const OutputNode& root, Whitespace whitespace);

std::string quote_lua_string(std::string_view text);

/// The ranges in which Tiled writes an exponent. Every style writes one below 1e-4.
enum class NumberStyle {
    Json,         ///< From 1e15.
    XmlAttribute, ///< From 1e6, if the number has at most six significant digits.
    XmlProperty,  ///< From 1e6, if that is shorter.
};

/// Formats `value` with the fewest digits that parse to the same number.
std::string format_double(double value, NumberStyle style = NumberStyle::Json);

} // namespace tz::format
