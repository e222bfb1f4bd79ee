#include "format/interface/output_node.hpp"

#include "base/large_pages.hpp"
#include "base/text.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cmath>
#include <cstring>
#include <span>
#include <utility>

namespace tz::format {
namespace {

using OutputKind = OutputNode::Kind;

/// `separator` has one or two characters.
void append_gids(std::string& out, std::span<const std::uint32_t> gids, std::string_view separator) {
    constexpr std::size_t max_gid_length = 12;
    std::array<char, 512 * max_gid_length> buffer;
    const std::array<char, 2> separator_bytes{separator.front(), separator.back()};
    char* position = buffer.data();
    for (const std::uint32_t gid : gids) {
        if (position + max_gid_length > buffer.data() + buffer.size())
            out.append(buffer.data(), std::exchange(position, buffer.data()));
        if (gid < 10)
            *position++ = static_cast<char>('0' + gid);
        else
            position = std::to_chars(position, position + max_gid_length, gid).ptr;
        std::memcpy(position, separator_bytes.data(), separator_bytes.size());
        position += separator.size();
    }
    out.append(buffer.data(), position - (gids.empty() ? 0 : separator.size()));
}

void append_gid_rows(std::string& out, std::span<const std::uint32_t> gids, int row_length,
                     std::string_view separator, std::string_view row_separator) {
    const std::size_t length = row_length > 0 ? static_cast<std::size_t>(row_length) : gids.size();
    for (std::size_t position = 0; position < gids.size(); position += length) {
        out += position == 0 ? "" : row_separator;
        append_gids(out, gids.subspan(position, std::min(length, gids.size() - position)), separator);
    }
}

std::size_t estimate_size(const OutputNode& element) {
    std::size_t size = element.name.size() + element.text.size() + 16 + 6 * element.gids.size();
    for (const OutputNode& child : element.children)
        size += estimate_size(child);
    return size + (element.deferred ? 256 * element.deferred->count : 0);
}

class XmlSerializer {
public:
    XmlSerializer(std::string& out, bool is_indented) : out_(out), is_indented_(is_indented) {}

    void append_element(const OutputNode& node, std::size_t depth) {
        if (node.kind == OutputKind::Array)
            return node.for_each_item([&](const OutputNode& item) { append_element(item, depth); });
        append_newline(depth);
        if (node.kind == OutputKind::Comment) {
            out_.append("<!--").append(node.text).append("-->");
            return;
        }
        out_.append("<").append(node.name);
        for (const OutputNode& child : node.children)
            if (child.kind < OutputKind::Record)
                append_attribute(child);
        out_ += '>';
        const std::size_t empty_size = out_.size();
        append_content(node, depth);
        if (out_.size() == empty_size)
            out_.insert(out_.size() - 1, "/");
        else
            out_.append("</").append(node.name).append(">");
    }

private:
    void append_newline(std::size_t depth) {
        if (is_indented_)
            (out_ += '\n').append(depth, ' ');
    }

    void append_attribute(const OutputNode& node) {
        (((out_ += ' ') += node.name) += '=') += '"';
        append_escaped(node.text, "&#10;", "&#9;");
        out_ += '"';
    }

    void append_content(const OutputNode& node, std::size_t depth) {
        if (node.kind == OutputKind::Cells) {
            append_newline(0);
            append_gid_rows(out_, node.gids, node.row_length, ",", is_indented_ ? ",\n" : ",");
            append_newline(0);
            return append_inline_children(node);
        }
        append_escaped(node.text, "\n", "\t");
        if (!node.text.empty() || node.name == "text")
            return append_inline_children(node);
        const std::size_t size_before = out_.size();
        for (const std::uint32_t gid : node.gids) {
            append_newline(depth + 1);
            out_ += gid == 0 ? "<tile/>" : "<tile gid=\"" + std::to_string(gid) + "\"/>";
        }
        for (const OutputNode& child : node.children)
            if (child.kind >= OutputKind::Record)
                append_element(child, depth + 1);
        if (out_.size() != size_before)
            append_newline(depth);
    }

    /// Indentation would become part of the element's text.
    void append_inline_children(const OutputNode& node) {
        for (const OutputNode& child : node.children)
            if (child.kind >= OutputKind::Record)
                XmlSerializer(out_, false).append_element(child, 0);
    }

    /// An XML parser normalizes line breaks and tabs to spaces, but only in attributes.
    void append_escaped(std::string_view text, std::string_view line_break, std::string_view tab) {
        for (const char c : text) {
            switch (c) {
            case '&': out_ += "&amp;"; break;
            case '<': out_ += "&lt;"; break;
            case '>': out_ += "&gt;"; break;
            case '"': out_ += "&quot;"; break;
            case '\r': out_ += "&#13;"; break;
            case '\n': out_ += line_break; break;
            case '\t': out_ += tab; break;
            default: out_ += c;
            }
        }
    }

    std::string& out_;
    bool is_indented_;
};

class JsonSerializer {
public:
    JsonSerializer(std::string& out, Whitespace whitespace, int wrap)
        : out_(out), whitespace_(whitespace), wrap_(wrap) {}

    void append_value(const OutputNode& node, std::size_t depth) {
        switch (node.kind) {
        case OutputKind::Text: return append_string(node.text);
        case OutputKind::Literal: out_ += node.text; return;
        case OutputKind::Record: return append_object(node, depth);
        case OutputKind::Array: return append_array(node, depth);
        case OutputKind::Comment: return;
        case OutputKind::Tiles:
        case OutputKind::Cells:
            out_ += '[';
            append_gid_rows(out_, node.gids, wrap_, is_tiled_style() ? ", " : ",",
                            is_tiled_style() ? ",\n" + std::string(4 * depth, ' ') : ",");
            out_ += ']';
        }
    }

private:
    bool is_tiled_style() const { return whitespace_ == Whitespace::Tiled; }
    bool is_plain_style() const { return whitespace_ == Whitespace::Plain; }
    void append_newline(bool is_enabled, std::size_t spaces) {
        if (is_enabled)
            (out_ += '\n').append(spaces, ' ');
    }

    void append_object(const OutputNode& node, std::size_t depth) {
        const std::size_t first_index = member_stack_.size();
        for (const OutputNode& child : node.children)
            member_stack_.push_back(&child);
        std::ranges::sort(std::span(member_stack_).subspan(first_index), {}, &OutputNode::name);
        append_newline(is_tiled_style() && depth > 0, 4 * depth);
        out_ += is_tiled_style() && depth == 0 ? std::string_view("{ ") : "{";
        for (std::size_t i = 0; i < node.children.size(); ++i) {
            const OutputNode* member = member_stack_[first_index + i];
            const bool first = i == 0;
            if (!first)
                out_ += ',';
            append_newline(is_plain_style() || (is_tiled_style() && (depth > 0 || !first)),
                           4 * depth + (is_plain_style() ? 4 : 1));
            append_string(member->name);
            out_ += is_plain_style() ? std::string_view(": ") : ":";
            append_value(*member, depth + 1);
        }
        member_stack_.resize(first_index);
        // Tiled leaves a blank line in an empty object.
        append_newline(is_tiled_style() && node.children.empty() && depth > 0, 0);
        append_newline(is_plain_style() || is_tiled_style(), 4 * depth);
        out_ += '}';
    }

    void append_array(const OutputNode& node, std::size_t depth) {
        out_ += '[';
        std::size_t i = 0;
        node.for_each_item([&](const OutputNode& item) {
            const bool wraps =
                is_tiled_style() && i > 0 && wrap_ > 0 && i % static_cast<std::size_t>(wrap_) == 0;
            if (i > 0)
                out_ += is_tiled_style() && !wraps ? ", " : ",";
            append_newline(wraps || is_plain_style(), 4 * depth + (is_plain_style() ? 4 : 0));
            append_value(item, depth + 1);
            ++i;
        });
        append_newline(is_plain_style(), 4 * depth);
        out_ += ']';
    }

    void append_string(std::string_view text) {
        constexpr std::string_view special = "\"\\\b\f\n\r\t/";
        const auto needs_no_escape = [&](char c) {
            return c >= ' ' && c < 0x7F && c != '"' && c != '\\' && (c != '/' || is_plain_style());
        };
        out_ += '"';
        while (!text.empty()) {
            if (const auto count = static_cast<std::size_t>(std::ranges::find_if_not(text, needs_no_escape) -
                                                            text.begin())) {
                out_ += text.substr(0, count);
                text.remove_prefix(count);
                continue;
            }
            const char32_t code = consume_code_point(text);
            if (const auto position = special.find(static_cast<char>(code));
                code < 0x7F && position < special.size())
                out_ += {'\\', "\"\\bfnrt/"[position]};
            else if (code < 0x10000)
                append_code_unit(code);
            else
                for (const char32_t surrogate : {0xD7C0 + (code >> 10), 0xDC00 + (code & 0x3FF)})
                    append_code_unit(surrogate);
        }
        out_ += '"';
    }

    void append_code_unit(char32_t code) {
        out_ += "\\u";
        for (const int shift : {12, 8, 4, 0})
            out_ += "0123456789abcdef"[code >> shift & 15];
    }

    std::string& out_;
    Whitespace whitespace_;
    int wrap_;
    std::vector<const OutputNode*>
        member_stack_; ///< The sorted members of each object that is being written.
};

class LuaSerializer {
public:
    LuaSerializer(std::string& out, bool is_indented) : out_(out), is_indented_(is_indented) {}

    void append_value(const OutputNode& node, std::size_t depth) {
        if (node.kind == OutputKind::Text)
            out_ += quote_lua_string(node.text);
        else if (node.kind == OutputKind::Literal)
            out_ += node.text;
        else
            append_table(node, depth);
    }

private:
    std::string get_newline(std::size_t depth) const {
        return is_indented_ ? '\n' + std::string(2 * depth, ' ') : "";
    }

    void append_table(const OutputNode& node, std::size_t depth) {
        const std::string newline = get_newline(depth + 1);
        out_ += '{';
        bool is_empty = node.gids.empty();
        out_ += is_empty ? "" : newline;
        append_gid_rows(out_, node.gids, node.row_length, is_indented_ ? ", " : ",", ',' + newline);
        node.for_each_item([&](const OutputNode& item) {
            out_.append(std::exchange(is_empty, false) ? "" : ",").append(newline);
            if (node.kind == OutputKind::Record)
                out_.append(item.name).append(is_indented_ ? " = " : "=");
            append_value(item, depth + 1);
        });
        out_.append(is_empty ? "" : get_newline(depth)) += '}';
    }

    std::string& out_;
    bool is_indented_;
};

} // namespace

std::string quote_lua_string(std::string_view text) {
    std::string quoted = "\"";
    for (const char c : text) {
        if (c == '"' || c == '\\')
            quoted += {'\\', c};
        else if (c == '\n' || c == '\r')
            quoted += c == '\n' ? "\\n" : "\\r";
        else if (c == '\0')
            quoted += "\\000";
        else
            quoted += c;
    }
    return quoted += '"';
}

std::string serialize_lua(const OutputNode& root, Whitespace whitespace) {
    std::string out = "return ";
    out.reserve(estimate_size(root));
    LuaSerializer(out, whitespace != Whitespace::None).append_value(root, 0);
    return out += '\n';
}

std::string serialize_xml(const OutputNode& document, Whitespace whitespace) {
    std::string out = R"(<?xml version="1.0" encoding="UTF-8"?>)";
    reserve_with_large_pages(out, estimate_size(document));
    XmlSerializer(out, whitespace != Whitespace::None).append_element(document, 0);
    out += '\n';
    return out;
}

std::string serialize_json(const OutputNode& root, Whitespace whitespace, int wrap) {
    std::string out;
    // JSON repeats more indentation than XML.
    reserve_with_large_pages(out, estimate_size(root) * (whitespace == Whitespace::None ? 1 : 3));
    JsonSerializer(out, whitespace, wrap).append_value(root, 0);
    out += whitespace == Whitespace::Plain ? "\n" : "";
    return out;
}

std::string format_double(double value, NumberStyle style) {
    const auto format_as = [value](std::chars_format notation) {
        std::array<char, 32> buffer{};
        return std::string(buffer.data(),
                           std::to_chars(buffer.data(), buffer.data() + buffer.size(), value, notation).ptr);
    };
    const double magnitude = std::abs(value);
    if (value != 0 && magnitude < 1e6 && value == std::trunc(value))
        return std::to_string(static_cast<int>(value));
    if (value != 0 && (magnitude < 1e-4 || magnitude >= 1e15 || std::isnan(value)))
        return format_as(std::chars_format::scientific);
    std::string fixed = format_as(std::chars_format::fixed);
    if (style == NumberStyle::Json || magnitude < 1e6)
        return fixed;
    std::string scientific = format_as(std::chars_format::scientific);
    const std::size_t max_size = style == NumberStyle::XmlProperty
                                     ? fixed.size() - 1
                                     : std::string_view(value < 0 ? "-1.23456e+06" : "1.23456e+06").size();
    return scientific.size() <= max_size ? scientific : fixed;
}

} // namespace tz::format
