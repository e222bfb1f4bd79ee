#include "base/text.hpp"
#include "format/interface/parse_tree.hpp"

#include <simdjson.h>

#include <bit>
#include <cstring>

namespace tz::format {
namespace {

namespace json = simdjson::ondemand;

/// The parser has verified that the string is terminated, and the text is padded.
const char* find_quote_or_backslash(const char* position) {
    static_assert(std::endian::native == std::endian::little);
    constexpr std::uint64_t ones = 0x0101010101010101;
    for (std::uint64_t word = 0;; position += sizeof word) {
        std::memcpy(&word, position, sizeof word);
        // Subtracting 1 sets the high bit of a zero byte, and of no ASCII byte before it.
        const std::uint64_t found =
            (((word ^ ones * '"') - ones) | ((word ^ ones * '\\') - ones)) & ~word & ones << 7;
        if (found != 0)
            return position + std::countr_zero(found) / 8;
    }
}

/// A string without escapes needs no copy.
bool try_read_unescaped(const char* first, std::string_view& text) {
    const char* end = find_quote_or_backslash(first);
    text = {first, end};
    return *end == '"';
}

class JsonConverter {
public:
    explicit JsonConverter(ParseTree& tree) : tree_(tree) {}

    simdjson_really_inline simdjson::error_code add_value(json::value value, std::size_t parent,
                                                          std::string_view name, int depth) {
        const std::string_view token = value.raw_json_token();
        offset_ = static_cast<std::size_t>(token.data() - tree_.text.data());
        const char first = *token.data();
        if (is_digit(first) || first == '-') {
            tree_.add(parent, NodeKind::Number, name, trim_token(token), offset_);
            return simdjson::SUCCESS;
        }
        if (std::string_view text; first == '"') {
            const auto error =
                try_read_unescaped(token.data() + 1, text) ? simdjson::SUCCESS : value.get_string().get(text);
            tree_.add(parent, NodeKind::Text, name, text, offset_);
            return error;
        }
        if (first != '{' && first != '[')
            return add_keyword(trim_token(token), parent, name);
        return add_container(value, first, parent, name, depth);
    }

    /// The offset of the most recently started value.
    std::size_t offset() const { return offset_; }

private:
    /// A raw token extends to the next token, so it includes trailing whitespace.
    static std::string_view trim_token(std::string_view token) {
        if (!token.empty() && is_space(token.back()))
            return {token.begin(), std::ranges::find_if(token, is_space)};
        return token;
    }

    simdjson::error_code add_keyword(std::string_view word, std::size_t parent, std::string_view name) {
        if (word == "true" || word == "false")
            tree_.add(parent, NodeKind::Boolean, name, word, offset_);
        else if (word == "null")
            tree_.add(parent, NodeKind::Absent, name, "", offset_);
        else
            return simdjson::TAPE_ERROR;
        return simdjson::SUCCESS;
    }

    simdjson::error_code add_container(json::value value, char bracket, std::size_t parent,
                                       std::string_view name, int depth) {
        if (depth > tree_.max_depth)
            return simdjson::DEPTH_ERROR;
        const bool is_object = bracket == '{';
        if (const TileDataSpan* cells =
                is_object || property_depth_ > 0 ? nullptr : tree_.match_next_span(offset_ + 1)) {
            tree_.add(parent, NodeKind::Numbers, name, cells->text, offset_);
            return simdjson::SUCCESS;
        }
        const std::size_t index =
            tree_.add(parent, is_object ? NodeKind::Record : NodeKind::Array, name, "", offset_);
        const int is_value = name == "value" || name == "properties" ? 1 : 0;
        property_depth_ += is_value;
        SIMDJSON_TRY(is_object ? add_members(value, index, depth + 1) : add_items(value, index, depth + 1));
        property_depth_ -= is_value;
        tree_.close(index);
        return simdjson::SUCCESS;
    }

    simdjson::error_code add_members(json::value value, std::size_t index, int depth) {
        json::object object;
        SIMDJSON_TRY(value.get_object().get(object));
        for (auto member : object) {
            json::field field;
            std::string_view key;
            SIMDJSON_TRY(std::move(member).get(field));
            if (!try_read_unescaped(field.key().raw(), key))
                SIMDJSON_TRY(field.unescaped_key().get(key));
            SIMDJSON_TRY(add_value(field.value(), index, key, depth));
        }
        return simdjson::SUCCESS;
    }

    simdjson::error_code add_items(json::value value, std::size_t index, int depth) {
        json::array array;
        SIMDJSON_TRY(value.get_array().get(array));
        for (auto element : array) {
            json::value item;
            SIMDJSON_TRY(std::move(element).get(item));
            SIMDJSON_TRY(add_value(item, index, "", depth));
        }
        return simdjson::SUCCESS;
    }

    ParseTree& tree_;
    std::size_t offset_ = 0;
    int property_depth_ = 0; ///< Inside a property, "data" is a user-defined name and not tile data.
};

/// Returns true if `text` ends with the key of tile data or of a tile's terrain colors.
bool ends_with_number_array_key(std::string_view text) {
    while (!text.empty() && (text.back() == ':' || is_space(text.back())))
        text.remove_suffix(1);
    return text.ends_with("\"data\"") || text.ends_with("\"wangid\"") || text.ends_with("\"terrain\"");
}

/// simdjson's first pass detects a malformed string, but does not report its offset.
std::optional<std::size_t> find_malformed_string(std::string_view text) {
    for (std::size_t start = text.find('"'); start != std::string_view::npos;) {
        std::size_t position = start + 1;
        while (position < text.size() && text[position] != '"' &&
               static_cast<unsigned char>(text[position]) >= ' ')
            position += text[position] == '\\' ? 2 : 1;
        if (position >= text.size() || text[position] != '"')
            return start;
        start = text.find('"', position + 1);
    }
    return {};
}

std::string describe_json_error(simdjson::error_code error) {
    switch (error) {
    case simdjson::UTF8_ERROR: return "the text is not valid UTF-8; save the file as UTF-8";
    case simdjson::UNCLOSED_STRING: return "the JSON is malformed or truncated: a string is never closed";
    case simdjson::UNESCAPED_CHARS:
        return "the JSON is malformed: a string contains a line break or a tab, or lacks a quote";
    case simdjson::STRING_ERROR: return "the JSON is malformed: a string has a bad escape; write \\ as \\\\";
    case simdjson::INCOMPLETE_ARRAY_OR_OBJECT: return "the JSON is truncated, or has data after its end";
    case simdjson::MEMALLOC: return "there is not enough memory to parse the file";
    default:
        return "the JSON is malformed or truncated: look for a missing or extra comma, bracket or quote, "
               "a comment, or NaN";
    }
}

} // namespace

bool is_utf8(std::string_view text) {
    return simdjson::validate_utf8(text);
}

std::optional<std::size_t> find_line_not_in_utf8(std::string_view text) {
    if (is_utf8(text))
        return {};
    std::string_view line;
    for (std::string_view rest = text; is_utf8(line = consume_until('\n', rest));) {
    }
    return static_cast<std::size_t>(line.data() - text.data());
}

std::vector<std::string_view> find_json_tile_data(std::string_view source) {
    std::vector<std::string_view> spans;
    for (std::size_t position = source.find('['); position != std::string_view::npos;
         position = source.find('[', position)) {
        if (!ends_with_number_array_key(source.substr(0, position++)))
            continue;
        const std::string_view span = source.substr(position, source.find(']', position) - position);
        if (const std::string_view numbers = trim_whitespace(span);
            !numbers.empty() && is_digit(numbers.front()))
            spans.push_back(span);
        position += span.size();
    }
    return spans;
}

std::optional<SyntaxError> parse_json(ParseTree& tree) {
    const auto parser = std::make_shared<json::parser>();
    tree.parser = parser;
    const std::size_t size = tree.text.size();
    tree.text.append(simdjson::SIMDJSON_PADDING, ' ');
    json::document document;
    auto error = parser->allocate(size, static_cast<std::size_t>(tree.max_depth) + 4);
    if (!error)
        error = parser->iterate(tree.text.data(), size, tree.text.size()).get(document);
    if (error)
        return SyntaxError{describe_json_error(error), error == simdjson::UTF8_ERROR
                                                           ? find_line_not_in_utf8(tree.text)
                                                           : find_malformed_string(tree.text)};

    // simdjson's On Demand API assumes that the outermost bracket is closed, and would otherwise read past
    // the end.
    const std::string_view content = trim_whitespace(tree.text);
    if (content.back() != (content.front() == '{' ? '}' : ']'))
        return SyntaxError{describe_json_error(simdjson::INCOMPLETE_ARRAY_OR_OBJECT), size - 1};
    JsonConverter converter(tree);
    json::value root;
    error = document.get_value().get(root);
    if (!error)
        error = converter.add_value(root, 0, "", 0);
    const char* stop = nullptr;
    const bool stopped_early = document.current_location().get(stop) == simdjson::SUCCESS;
    if (!error && !stopped_early)
        return {};
    return SyntaxError{describe_json_error(error ? error : simdjson::INCOMPLETE_ARRAY_OR_OBJECT),
                       error ? converter.offset() : static_cast<std::size_t>(stop - tree.text.data()),
                       error == simdjson::DEPTH_ERROR};
}

} // namespace tz::format
