#include <terrazzo/model/describe.hpp>

#include "base/text.hpp"
#include "model/interface/colors.hpp"
#include "model/interface/formatters.hpp"

#include <ranges>

namespace tz {
namespace {

constexpr std::size_t max_flags = 32;

std::vector<std::string> get_enum_names(const EnumType& type, std::uint32_t number) {
    if (!type.flags)
        return number < type.values.size() ? std::vector{type.values[number]} : std::vector<std::string>();
    std::vector<std::string> names;
    for (std::size_t bit = 0; bit < std::min(type.values.size(), max_flags); ++bit)
        if ((number >> bit & 1) != 0)
            names.push_back(type.values[bit]);
    return names;
}

std::optional<std::uint32_t> parse_enum_number(const EnumType& type, std::string_view text) {
    const auto index_of = [&](std::string_view name) {
        return static_cast<std::uint32_t>(std::ranges::find(type.values, name) - type.values.begin());
    };
    if (!type.flags)
        return index_of(text);
    std::uint32_t mask = 0;
    for (const auto name : std::views::split(text, ',')) {
        const std::uint32_t bit = index_of({name.begin(), name.end()});
        if (bit >= std::min(type.values.size(), max_flags))
            return {};
        mask |= 1U << bit;
    }
    return mask;
}

bool is_valid_enum_number(const EnumType& type, std::uint32_t number) {
    if (type.flags)
        return type.values.size() >= max_flags || number >> type.values.size() == 0;
    return number < type.values.size();
}

std::optional<Value> parse_value(std::string_view text) {
    if (text.empty())
        return Value{std::optional<Color>()};
    if (text == "true" || text == "false")
        return Value{text == "true"};
    if (const auto integer = parse_number<int>(text))
        return Value{*integer};
    if (const auto number = parse_number<double>(text); number && std::isfinite(*number))
        return Value{*number};
    const bool is_color = text.starts_with('#') && (text.size() == 7 || text.size() == 9);
    const std::optional<Color> color = is_color ? model::parse_hex_color(text.substr(1)) : std::nullopt;
    return color ? std::optional(Value{color}) : std::nullopt;
}

int get_next_type_id(const Project& types) {
    return static_cast<int>(types.enums.size() + types.classes.size()) + 1;
}

} // namespace

std::string_view get_type_name(ValueType type) {
    constexpr std::array names{"string", "int", "float", "bool", "color", "file", "object", "class", "list"};
    return names[static_cast<std::size_t>(type)];
}

std::optional<Mismatch> expect_type(const Value& value, ValueType type) {
    if (value.type() == type)
        return {};
    return Mismatch{std::format("is of type {}, not {}", get_type_name(value.type()), get_type_name(type))};
}

bool EnumValue::has(std::string_view name) const {
    return std::ranges::contains(names, name);
}

std::optional<Mismatch> read_enum(const Value& value, const EnumType& type, EnumValue& out) {
    const std::string* text = value.get_if<std::string>();
    const int* integer = value.get_if<int>();
    if (!text && !integer)
        return Mismatch{
            std::format("is of type {}, not the enum {}", get_type_name(value.type()), type.name)};
    const auto number = text ? parse_enum_number(type, *text) : static_cast<std::uint32_t>(*integer);
    // An enum without values still has a default.
    const bool is_empty_default = type.values.empty() && (text ? text->empty() : *integer == 0);
    if (!is_empty_default && (!number || !is_valid_enum_number(type, *number)))
        return Mismatch{"is " + (text ? '"' + *text + '"' : std::to_string(*integer)) + ", which the enum " +
                        type.name + " does not have"};
    out = {get_enum_names(type, *number), *number};
    return {};
}

Value make_enum_value(const EnumType& type, std::uint32_t number) {
    if (type.storage == EnumStorage::Int)
        return {static_cast<int>(number), type.name};
    std::string joined;
    for (const std::string& name : get_enum_names(type, number))
        joined.append(joined.empty() ? "" : ",").append(name);
    return {joined, type.name};
}

std::optional<Mismatch> Conversion<Color>::read(const Value& value, const Project*, Color& out) {
    const auto* color = value.get_if<std::optional<Color>>();
    if (color && !*color)
        return Mismatch{"is a color that is not set"};
    out = color ? **color : out;
    return expect_type(value, ValueType::Color);
}

std::optional<Mismatch> Conversion<std::string_view>::read(const Value& value, const Project*,
                                                           std::string_view& out) {
    if (const std::string* text = value.get_if<std::string>())
        out = *text;
    return expect_type(value, ValueType::String);
}

std::optional<Mismatch> Conversion<EnumValue>::read(const Value& value, const Project* project,
                                                    EnumValue& out) {
    const EnumType* type = project ? project->find_enum(value.custom_type) : nullptr;
    return type ? read_enum(value, *type, out) : Mismatch{"is not of an enum that the project defines"};
}

void detail::add_type(Project& types, EnumType type) {
    type.id = get_next_type_id(types);
    if (!types.find_enum(type.name))
        types.enums.push_back(std::move(type));
}

void detail::add_type(Project& types, ClassType type) {
    type.id = get_next_type_id(types);
    if (!types.find_class(type.name, type.uses))
        types.classes.push_back(std::move(type));
}

std::vector<Value> detail::list_lossless_conversions(const Value& value) {
    std::vector<Value> others;
    if (const std::string* text = value.get_if<std::string>()) {
        if (auto parsed = parse_value(*text))
            others.push_back(std::move(*parsed));
    } else if (const bool* flag = value.get_if<bool>()) {
        others.push_back({std::string(*flag ? "true" : "false")});
    } else if (const int* integer = value.get_if<int>()) {
        others = {{std::to_string(*integer)}, {ObjectId{*integer}}};
    } else if (const ObjectId* id = value.get_if<ObjectId>()) {
        others.push_back({static_cast<int>(*id)});
    } else if (const double* number = value.get_if<double>(); number && *number == floor_to_int(*number)) {
        others.push_back({floor_to_int(*number)});
    }
    return others;
}

Diagnostic detail::make_mismatch_error(const Mismatch& mismatch) {
    return make_error(ErrorCode::TypeMismatch,
                      std::format("the property \"{}\" {}", mismatch.path.substr(1), mismatch.reason));
}

Diagnostic detail::add_object_location(Diagnostic error, const Object& object, const Map& map) {
    error.file = map.path;
    error.location = std::format("object {}", object.id);
    if (!object.name.empty())
        error.location += " \"" + object.name + '"';
    return error;
}

} // namespace tz
