#include "base/text.hpp"
#include "format/write/writer.hpp"

namespace tz::format {
namespace {

class ValueWriter {
public:
    ValueWriter(Writer& out, TypeKey key)
        : out_(out), key_(key == TypeKey::InMaps ? "propertytype" : "propertyType") {}

    void write_typed_value(OutputNode& node, const Value& value) {
        out_.count_bytes(sizeof "<item/>");
        if (out_.should_write(value.type() != ValueType::String))
            node.add_text("type", get_keyword(value.type()));
        out_.write_string_if_set(node, key_, value.custom_type);
        if (out_.is_xml())
            write_xml_content(node, value);
        else
            write_bare_value(node, "value", value);
    }

    /// JSON class members are untyped, so this records the type of each member that would otherwise be read
    /// back as a different type.
    void annotate_member_types(OutputNode& node, const Value& value) {
        OutputNode annotations{"membertypes"};
        if (const Properties* members = value.get_if<Properties>()) {
            const ClassType* type =
                out_.project() ? out_.project()->find_class(value.custom_type, ClassUse::Property) : nullptr;
            for (const auto& [name, member] : *members)
                annotate_type(annotations, name, member,
                              is_implied(member, type ? type->members.find(name) : nullptr));
        } else if (const ValueList* items = value.get_if<ValueList>()) {
            for (std::size_t i = 0; i < items->size(); ++i)
                annotate_type(annotations, out_.intern_name(std::to_string(i)), (*items)[i], true);
        }
        if (!annotations.children.empty())
            node.add(std::move(annotations));
    }

private:
    static bool is_implied(const Value& member, const Value* default_value) {
        if (default_value)
            return default_value->type() == member.type() && default_value->custom_type == member.custom_type;
        if (const double* real = member.get_if<double>(); real && *real == std::trunc(*real))
            return false;
        return member.custom_type.empty() && member.type() != ValueType::Color &&
               member.type() != ValueType::File && member.type() != ValueType::Object;
    }

    void annotate_type(OutputNode& annotations, std::string_view name, const Value& member, bool implied) {
        OutputNode annotation{out_.intern_name(name)};
        annotate_member_types(annotation, member);
        if (implied && annotation.children.empty())
            return;
        annotation.add_text("type", get_keyword(member.type()));
        out_.write_string_if_set(annotation, "propertytype", member.custom_type);
        annotations.add(std::move(annotation));
    }

    void write_xml_content(OutputNode& node, const Value& value) {
        const std::string* text = value.get_if<std::string>();
        if (const Properties* members = value.get_if<Properties>()) {
            write_properties(out_, node, *members);
        } else if (const ValueList* items = value.get_if<ValueList>()) {
            for (const Value& item : *items)
                write_typed_value(node.add_record("item"), item);
        } else if (const double* real = value.get_if<double>()) {
            node.add_literal("value", format_double(*real, NumberStyle::XmlProperty));
        } else if (text && text->contains('\n') && !trim_whitespace(*text).empty()) {
            out_.check_text(*text);
            node.text = *text;
        } else {
            write_bare_value(node, "value", value);
        }
    }

    void write_bare_value(OutputNode& parent, std::string_view name, const Value& value) {
        if (const Properties* members = value.get_if<Properties>()) {
            OutputNode& object = parent.add_record(name);
            for (const Property& member : *members)
                write_bare_value(object, out_.intern_name(member.name), member.value);
        } else if (const ValueList* items = value.get_if<ValueList>()) {
            OutputNode& array = parent.add_array(name);
            for (const Value& item : *items)
                write_typed_value(array.add_record({}), item);
        } else {
            write_scalar_value(out_, parent, name, value);
        }
    }

    Writer& out_;
    std::string_view key_;
};

} // namespace

void write_scalar_value(Writer& out, OutputNode& parent, std::string_view name, const Value& value) {
    switch (value.type()) {
    case ValueType::String: return out.write_string(parent, name, *value.get_if<std::string>());
    case ValueType::Int: return parent.add_integer(name, *value.get_if<int>());
    case ValueType::Float: return out.write_double(parent, name, *value.get_if<double>());
    case ValueType::Bool: return parent.add_literal(name, *value.get_if<bool>() ? "true" : "false");
    case ValueType::File: return out.write_path(parent, name, value.get_if<FilePath>()->path);
    case ValueType::Object: return parent.add_integer(name, std::to_underlying(*value.get_if<ObjectId>()));
    default: {
        const auto color = std::get<std::optional<Color>>(value.data);
        return parent.add_text(name, color ? format_color(*color, Alpha::Always) : "");
    }
    }
}

OutputNode write_property(Writer& out, const Property& property, TypeKey key) {
    OutputNode node{"property"};
    out.write_string(node, "name", property.name);
    ValueWriter values(out, key);
    values.write_typed_value(node, property.value);
    if (!out.is_xml())
        values.annotate_member_types(node, property.value);
    return node;
}

void write_properties(Writer& out, OutputNode& owner, const Properties& properties) {
    if (properties.empty() || out.failed())
        return;
    OutputNode& list = out.add_list(owner, "properties");
    for (const Property& property : properties)
        list.add(write_property(out, property, TypeKey::InMaps));
}

} // namespace tz::format
