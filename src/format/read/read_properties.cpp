#include "format/read/read.hpp"

namespace tz::format {
namespace {

/// The type information that is available before a value's content is read.
struct DeclaredType {
    std::optional<ValueType> type;
    std::string_view custom_type;
    Node member_types; ///< Terrazzo's extension to JSON, in which class members are untyped: see
                       ///< docs/saving.md.
};

DeclaredType read_declared(Reader& in, Node node) {
    DeclaredType declared{
        {}, in.read_string(node["propertytype"].or_else(node["propertyType"])), node["membertypes"]};
    if (const std::string_view word = in.read_string(node["type"]); !word.empty()) {
        const ValueType type = in.read_keyword(node["type"], ValueType::String);
        if (get_keyword(type) == word)
            declared.type = type;
    }
    return declared;
}

ValueType infer_type(Node value) {
    switch (value.kind()) {
    case NodeKind::Number: return parse_number<int>(value.text()) ? ValueType::Int : ValueType::Float;
    case NodeKind::Boolean: return ValueType::Bool;
    case NodeKind::Record: return ValueType::Class;
    case NodeKind::Array: return ValueType::List;
    default: return ValueType::String;
    }
}

/// Returns false if a class member does not have the `type` that the project declares. The member then keeps
/// its inferred type.
bool is_representable(ValueType type, Node value) {
    const ValueType parsed = infer_type(value);
    switch (type) {
    case ValueType::Int:
    case ValueType::Object: {
        const auto number =
            value.kind() == NodeKind::Number ? parse_number<double>(value.text()) : std::nullopt;
        return number && *number == std::trunc(*number) && std::abs(*number + 0.5) < 0x1p31;
    }
    case ValueType::Float: return value.kind() == NodeKind::Number;
    case ValueType::Color:
        return parsed == ValueType::String && (value.text().empty() || parse_color(value.text()));
    case ValueType::File: return parsed == ValueType::String;
    default: return parsed == type;
    }
}

/// Finds children by name in constant time when there are many.
class NodesByName {
public:
    explicit NodesByName(Node parent) {
        for (const Node child : parent.children())
            children_.emplace(child.name(), child);
    }
    Node operator[](std::string_view name) const {
        const auto found = children_.find(name);
        return found == children_.end() ? Node() : found->second;
    }

private:
    std::unordered_map<std::string_view, Node> children_;
};

class ValueReader {
public:
    explicit ValueReader(Reader& in) : in_(in) {}

    Properties read_property_list(Node list, int depth) {
        const NodeRange nodes = in_.get_records(list, "property");
        std::vector<Property> properties;
        if (!in_.reserve(list, properties, nodes.count()))
            return {};
        for (const Node node : nodes) {
            const Reader::LocationScope location(in_, "property", node["name"]);
            properties.push_back(
                {std::string(in_.read_string(node["name"])), read_typed_value(node, {}, depth)});
        }
        return Properties(std::move(properties));
    }

    Value read_typed_value(Node node, Node member_types, int depth) {
        DeclaredType declared = read_declared(in_, node);
        declared.member_types = declared.member_types.or_else(member_types);
        if (!in_.is_xml())
            return read_bare_value(node["value"], declared, depth);
        const ValueType type = declared.type.value_or(ValueType::String);
        return {read_xml_data(node, type, depth), std::string(declared.custom_type)};
    }

    Value read_bare_value(Node value, const DeclaredType& declared, int depth) {
        const bool is_container = declared.type == ValueType::Class || declared.type == ValueType::List;
        const bool is_blank = !value.has_children() && value.text().empty();
        const bool has_wrong_shape =
            is_container ? infer_type(value) != declared.type && !is_blank
                         : declared.type && declared.type != ValueType::String && !value.is_scalar();
        if (has_wrong_shape)
            in_.report_content_error(value,
                                     std::format("value is of type {}, expected {}; it is kept as it is",
                                                 get_keyword(infer_type(value)), get_keyword(*declared.type)),
                                     ErrorCode::TypeMismatch);
        const bool infers_type =
            !declared.type || has_wrong_shape || (declared.type == ValueType::String && !value.is_scalar());
        const ValueType type = infers_type ? infer_type(value) : *declared.type;
        std::string custom_type(declared.custom_type);
        if (type != ValueType::Class && type != ValueType::List)
            return {read_scalar(value, type), std::move(custom_type)};

        if (!in_.check_nesting(value, depth + 1))
            return {};
        if (type == ValueType::Class)
            return {read_json_members(value, declared, depth + 1), std::move(custom_type)};
        return {read_items(value, declared.member_types, depth + 1), std::move(custom_type)};
    }

private:
    Value::Data read_xml_data(Node node, ValueType type, int depth) {
        if (type == ValueType::Class || type == ValueType::List) {
            if (!in_.check_nesting(node, depth + 1))
                return {};
            if (type == ValueType::Class)
                return read_property_list(node["properties"], depth + 1);
            return read_items(node, {}, depth + 1);
        }
        const Node value = node["value"].or_else(node["default"]);
        if (!value.text().empty() || trim_whitespace(node.text()).empty())
            return read_scalar(value, type);
        const NodeData content{"value", node.text().data(), 5, static_cast<std::uint32_t>(node.text().size()),
                               1,       node.offset(),      0, NodeKind::Text};
        return read_scalar(Node(&content), type);
    }

    Value::Data read_scalar(Node value, ValueType type) {
        if (!value && !value.name().empty() && (type == ValueType::Int || type == ValueType::Float))
            in_.report_content_error(value, "value is null, which is not a number; the default is used");
        switch (type) {
        case ValueType::Int: return read_wrapping_int(value);
        case ValueType::Float: return in_.read_any_double(value);
        case ValueType::Bool: {
            const std::string word = to_lower_case(trim_whitespace(in_.read_string(value)));
            return !word.empty() && word != "false" && parse_number<double>(word) != 0.0;
        }
        case ValueType::Color: return in_.read_color(value);
        case ValueType::File: return FilePath{in_.read_path(value, FileRole::Property)};
        case ValueType::Object: return ObjectId{in_.read_int(value)};
        default: return std::string(in_.read_string(value));
        }
    }

    int read_wrapping_int(Node value) {
        const auto wide = parse_number<std::int64_t>(value.text());
        if (wide && !std::in_range<int>(*wide))
            in_.warn(value,
                     describe_field(value) + ", which does not fit 32 bits and wraps around, as in Tiled");
        if (wide)
            return static_cast<int>(*wide);
        if (const double number = parse_number<double>(value.text()).value_or(0);
            std::abs(number) >= INT32_MAX) {
            in_.report_content_error(value, describe_field(value) +
                                                ", which does not fit 32 bits; the default is used");
            return 0;
        }
        return in_.read_int(value);
    }

    ValueList read_items(Node list, Node member_types, int depth) {
        const NodesByName annotations(member_types);
        ValueList values;
        if (!in_.reserve(list, values, list.items("item").count()))
            return values;
        for (const Node item : list.items("item")) {
            if (in_.is_xml() || item["value"] || item["type"])
                values.push_back(
                    read_typed_value(item, annotations[std::to_string(values.size())]["membertypes"], depth));
            else
                values.push_back(read_bare_value(item, {}, depth));
        }
        return values;
    }

    Properties read_json_members(Node object, const DeclaredType& owner, int depth) {
        const ClassType* type =
            in_.project ? in_.project->find_class(owner.custom_type, ClassUse::Property) : nullptr;
        const NodesByName annotations(owner.member_types);
        std::vector<Property> members;
        if (!in_.reserve(object, members, object.children().count()))
            return {};
        for (const Node member : object.children()) {
            DeclaredType declared;
            if (const Node annotation = annotations[member.name()])
                declared = read_declared(in_, annotation);
            else if (const Value* default_value = type ? type->members.find(member.name()) : nullptr)
                declared = {default_value->type(), default_value->custom_type, {}};
            if (declared.type && !is_representable(*declared.type, member))
                declared.type.reset();
            members.push_back({std::string(member.name()), read_bare_value(member, declared, depth)});
        }
        return Properties(std::move(members));
    }

    Reader& in_;
};

} // namespace

Properties read_properties(Reader& in, Node owner) {
    const Node list = owner["properties"];
    if (!list)
        return {};
    if (!in.is_xml())
        return list.kind() == NodeKind::Record ? read_keyed_properties(in, list, owner["propertytypes"])
                                               : ValueReader(in).read_property_list(list, 0);
    // Tiled merges repeated elements.
    NodeRange lists = owner.items("properties");
    if (lists.count() == 1)
        return ValueReader(in).read_property_list(*lists, 0);
    std::vector<Property> merged;
    for (const Node part : lists)
        std::ranges::copy(ValueReader(in).read_property_list(part, 0), std::back_inserter(merged));
    return Properties(std::move(merged));
}

Properties read_properties(Reader& in, Node owner, std::string_view class_name, ClassUse use) {
    Properties properties = read_properties(in, owner);
    if (in.observer())
        in.observer()->on_properties(in, owner, properties, class_name, use);
    return properties;
}

Properties read_keyed_properties(Reader& in, Node values, Node types) {
    const NodesByName type_names(types);
    std::vector<Property> properties;
    if (!in.reserve(values, properties, values.children().count()))
        return {};
    for (const Node value : values.children()) {
        DeclaredType declared;
        if (const auto index = find_index(keywords<ValueType>, type_names[value.name()].text()))
            declared.type = static_cast<ValueType>(*index);
        properties.push_back(
            {std::string(value.name()), ValueReader(in).read_bare_value(value, declared, 0)});
    }
    return Properties(std::move(properties));
}

Value read_value(Reader& in, Node node) {
    const Reader::LocationScope location(in, "property", node["name"]);
    return ValueReader(in).read_typed_value(node, {}, 0);
}

std::string_view read_class_name(Reader& in, Node node) {
    const std::string_view name = in.read_string(node["class"]);
    return name.empty() ? in.read_string(node["type"]) : name;
}

} // namespace tz::format
