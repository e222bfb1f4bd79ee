#include <terrazzo/format/pipeline.hpp>

#include "base/paths.hpp"
#include "base/text.hpp"
#include "format/interface/keywords.hpp"
#include "format/interface/output_node.hpp"
#include "pipeline/cpp_names.hpp"

#include <terrazzo/model/property_view.hpp>

#include <map>

namespace tz::pipeline {
namespace {

/// By `ValueType`.
constexpr auto cpp_types =
    format::make_string_array("std::string", "int", "double", "bool", "std::optional<tz::Color>",
                              "tz::FilePath", "tz::ObjectId", "tz::Properties", "tz::ValueList");
/// By bit of `ClassUse`.
constexpr auto cpp_class_uses = format::make_string_array("Property", "Map", "Layer", "Object", "Tile",
                                                          "Tileset", "WangColor", "WangSet", "Project");

std::string join(const std::vector<std::string>& parts, std::string_view separator = ", ") {
    std::string text;
    for (const std::string& part : parts)
        text.append(&part == parts.data() ? "" : separator).append(part);
    return text;
}

std::string format_cpp_double(double value) {
    if (!std::isfinite(value))
        return std::string(value < 0 ? "-" : "") +
               "std::numeric_limits<double>::" + (std::isnan(value) ? "quiet_NaN()" : "infinity()");
    const std::string digits = format::format_double(value);
    return digits.find_first_of(".e") == std::string::npos ? digits + ".0" : digits;
}

class HeaderWriter {
public:
    HeaderWriter(const Project& project, std::string_view name_space)
        : project_(project), scope_("::" + std::string(name_space) + "::"),
          relativize_(project.path.empty() ? "unnamed" : project.path) {}

    std::string write_declarations() {
        for (const EnumType& type : project_.enums)
            declare(type);
        for (const ClassType& type : project_.classes)
            declare(type);
        return std::move(out_);
    }

private:
    struct Declaration {
        std::string name;
        std::vector<std::string> parts; ///< Enumerators or members.
        bool complete = false;
    };

    void declare(const EnumType& type) {
        Declaration& declared = declared_[&type] = {type_names_.add(type.name), {}, true};
        IdentifierScope names;
        std::vector<std::string> arguments{format_cpp_literal(type.name)};
        out_ += "enum class " + declared.name + (type.flags ? " : std::uint32_t {\n" : " {\n");
        for (std::size_t i = 0; i < type.values.size() && (!type.flags || i < 32); ++i) {
            out_ += "    " + declared.parts.emplace_back(names.add(type.values[i]));
            out_ += type.flags ? " = 1U << " + std::to_string(i) + ",\n" : ",\n";
            const std::string literal = format_cpp_literal(type.values[i]);
            arguments.push_back(literal.starts_with('{') ? "std::string_view" + literal : literal);
        }
        const std::string name = scope_ + declared.name;
        out_ += "};\n\n";
        if (type.flags)
            out_ += "constexpr " + name + " operator|(" + name + " a, " + name + " b) {\n    return " + name +
                    "(std::uint32_t(a) | std::uint32_t(b));\n}\nconstexpr bool has(" + name + " flags, " +
                    name + " mask) {\n    return (std::uint32_t(flags) & std::uint32_t(mask)) != 0;\n}\n";
        describe(declared, "tz::describe_enum(" + join(arguments) + ")" + (type.flags ? ".as_flags()" : "") +
                               (type.storage == EnumStorage::Int ? ".stored_as_int()" : ""));
    }

    /// Declares the classes of the members first.
    void declare(const ClassType& type) {
        const auto [entry, is_new] = declared_.try_emplace(&type);
        if (!is_new)
            return;
        Declaration& declared = entry->second;
        declared.name = type_names_.add(type.name);
        for (const Property& member : type.members)
            if (const ClassType* inner = find_class_type(member.value))
                declare(*inner);

        IdentifierScope names;
        names.add(declared.name);
        std::vector<std::string> arguments{format_cpp_literal(type.name)};
        out_ += "struct " + declared.name + " {\n";
        for (const auto& [name, value] : type.members) {
            const std::string& field = declared.parts.emplace_back(names.add(name));
            out_ +=
                "    " + format_type(value) + ' ' + field + " = " + format_initializer(value, value) + ";\n";
            arguments.push_back("tz::member(" + format_cpp_literal(name) + ", &" + scope_ + declared.name +
                                "::" + field + ')');
        }
        out_ += "};\n\n";
        declared.complete = true;
        std::vector<std::string> uses;
        for (std::size_t bit = 0; bit < cpp_class_uses.size(); ++bit)
            if (has(type.uses, static_cast<ClassUse>(1 << bit)))
                uses.push_back("tz::ClassUse::" + std::string(cpp_class_uses[bit]));
        describe(declared, "tz::describe_class(" + join(arguments, ",\n        ") + ")\n        .used_as(" +
                               (uses.empty() ? "tz::ClassUse::None" : join(uses, " | ")) + ')');
    }

    void describe(const Declaration& declared, const std::string& description) {
        out_ += "constexpr auto describe(tz::Tag<" + scope_ + declared.name + ">) {\n    return " +
                description + ";\n}\n\n";
    }

    const ClassType* find_class_type(const Value& value) const {
        return value.type() == ValueType::Class ? project_.find_class(value.custom_type, ClassUse::Property)
                                                : nullptr;
    }
    const EnumType* find_enum_type(const Value& value) const {
        const bool may_be_enum = !value.custom_type.empty() && value.type() <= ValueType::Int;
        return may_be_enum ? project_.find_enum(value.custom_type) : nullptr;
    }
    const Declaration* find_declaration(const Value& value) const {
        const auto found = find_class_type(value) ? declared_.find(find_class_type(value))
                                                  : declared_.find(find_enum_type(value));
        return found != declared_.end() && found->second.complete ? &found->second : nullptr;
    }

    std::string format_type(const Value& value) const {
        const Declaration* declared = find_declaration(value);
        return declared ? scope_ + declared->name : std::string(cpp_types[value.data.index()]);
    }

    /// Formats `value` for a member that has the type of `default_value`.
    std::string format_initializer(const Value& value, const Value& default_value) const {
        const Declaration* declared = find_declaration(default_value);
        if (!declared)
            return format_literal(value.type() == default_value.type() ? value : default_value);
        if (const EnumType* type = find_enum_type(default_value)) {
            EnumValue enum_value;
            if (read_enum(value, *type, enum_value) || enum_value.names.empty())
                return "{}";
            std::vector<std::string> enumerators;
            for (std::size_t i = 0; i < declared->parts.size(); ++i)
                if (type->flags ? (enum_value.number >> i & 1) != 0 : enum_value.number == i)
                    enumerators.push_back(scope_ + declared->name + "::" + declared->parts[i]);
            return join(enumerators, " | ");
        }
        std::vector<std::string> fields;
        auto field = declared->parts.begin();
        for (const Property& member : find_class_type(default_value)->members) {
            if (const Value* set =
                    value.get_if<Properties>() ? value.get_if<Properties>()->find(member.name) : nullptr)
                fields.push_back('.' + *field + " = " + format_initializer(*set, member.value));
            ++field;
        }
        return '{' + join(fields) + '}';
    }

    /// Formats `value` as its storage type, ignoring `custom_type`.
    std::string format_literal(const Value& value) const {
        std::vector<std::string> parts;
        switch (value.type()) {
        case ValueType::String: return format_cpp_literal(*value.get_if<std::string>());
        case ValueType::Int: return std::to_string(*value.get_if<int>());
        case ValueType::Float: return format_cpp_double(*value.get_if<double>());
        case ValueType::Bool: return *value.get_if<bool>() ? "true" : "false";
        case ValueType::File:
            return "tz::FilePath{" + format_cpp_literal(relativize_(value.get_if<FilePath>()->path)) + '}';
        case ValueType::Object:
            return "tz::ObjectId{" + std::to_string(std::to_underlying(*value.get_if<ObjectId>())) + '}';
        case ValueType::Color: {
            const auto color = *value.get_if<std::optional<Color>>();
            if (!color)
                return "std::nullopt";
            for (const int channel : {color->r, color->g, color->b, color->a})
                parts.push_back(std::to_string(channel));
            return "tz::Color{" + join(parts) + '}';
        }
        case ValueType::Class:
            for (const Property& member : *value.get_if<Properties>())
                parts.push_back("tz::Property{" + format_cpp_literal(member.name) + ", " +
                                format_value(member.value) + '}');
            return "tz::Properties{" + join(parts) + '}';
        case ValueType::List:
            for (const Value& item : *value.get_if<ValueList>())
                parts.push_back(format_value(item));
        }
        return "tz::ValueList{" + join(parts) + '}';
    }

    std::string format_value(const Value& value) const {
        return "tz::Value{" + std::string(cpp_types[value.data.index()]) + '(' + format_literal(value) +
               "), " + format_cpp_literal(value.custom_type) + '}';
    }

    const Project& project_;
    std::string scope_; ///< Type names are fully qualified, because a member may have the name of a type.
    PathRelativizer relativize_;
    IdentifierScope type_names_;
    std::map<const void*, Declaration> declared_;
    std::string out_;
};

bool is_namespace_name(std::string_view name) {
    const std::size_t end = name.find("::");
    return IdentifierScope().add(name.substr(0, end)) == name.substr(0, end) &&
           (end == std::string_view::npos || is_namespace_name(name.substr(end + 2)));
}

} // namespace
} // namespace tz::pipeline

tz::Result<std::string> tz::generate_header(const Project& project, std::string_view name_space) {
    using namespace pipeline;
    const std::string name(name_space);
    if (!is_namespace_name(name))
        return make_error(ErrorCode::InvalidArgument,
                          "name_space is " + quote_text(name) + ", which is not a valid namespace name");
    return "// Generated by `terrazzo codegen` from " + format_cpp_literal(get_file_name(project.path)) +
           ". Do not edit.\n#pragma once\n\n#include <terrazzo/model/describe.hpp>\n\n#include "
           "<limits>\n\nnamespace " +
           name + " {\n\n" + HeaderWriter(project, name).write_declarations() + "} // namespace " + name +
           '\n';
}
