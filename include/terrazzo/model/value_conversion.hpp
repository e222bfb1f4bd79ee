#pragma once

#include <terrazzo/base/export.hpp>
#include <terrazzo/model/project.hpp>

#include <concepts>
#include <utility>

namespace tz {

/// Why a value cannot be read as some C++ type.
struct Mismatch {
    std::string reason; ///< Such as "is of type string, not int".
    std::string path;   ///< From the value to the invalid element, such as ".loot[2]"; or empty.
};

/// The name used in files: "string", "int" and so on.
TERRAZZO_API std::string_view get_type_name(ValueType type);
TERRAZZO_API std::optional<Mismatch> expect_type(const Value& value, ValueType type);

/// A value of one of the project's enums, however it is stored.
struct TERRAZZO_API EnumValue {
    std::vector<std::string> names; ///< One, or for flags any number, in the order of their definition.
    std::uint32_t number = 0;       ///< The index of the name, or for flags bit i for the value at index i.

    bool has(std::string_view name) const;
    friend bool operator==(const EnumValue&, const EnumValue&) = default;
};

/// A name or a number that `type` does not have is a mismatch.
TERRAZZO_API std::optional<Mismatch> read_enum(const Value& value, const EnumType& type, EnumValue& out);
/// The inverse: `number` is as in `EnumValue`.
TERRAZZO_API Value make_enum_value(const EnumType& type, std::uint32_t number);

/// Converts a `Value` to a C++ type with `read`, and back with `write`; `write` adds the custom types that it
/// needs to a project. Specialize it for a type of your own, or see describe.hpp for structs and enums.
template <class T>
struct Conversion;

/// The stored types, except numbers and lists.
template <class T>
    requires std::same_as<T, std::string> || std::same_as<T, bool> || std::same_as<T, std::optional<Color>> ||
             std::same_as<T, FilePath> || std::same_as<T, ObjectId> || std::same_as<T, Properties>
struct Conversion<T> {
    static std::optional<Mismatch> read(const Value& value, const Project*, T& out) {
        if (!value.get_if<T>())
            return expect_type(value, Value{T{}, {}}.type());
        out = *value.get_if<T>();
        return {};
    }
    static Value write(const T& value, Project&) { return {value, {}}; }
};

/// Any int that fits.
template <std::integral T>
    requires(!std::same_as<T, bool>)
struct Conversion<T> {
    static std::optional<Mismatch> read(const Value& value, const Project*, T& out) {
        const int* integer = value.get_if<int>();
        if (!integer)
            return expect_type(value, ValueType::Int);
        if (!std::in_range<T>(*integer))
            return Mismatch{"is " + std::to_string(*integer) + ", which is out of range", {}};
        out = static_cast<T>(*integer);
        return {};
    }
    static Value write(T value, Project&) { return {static_cast<int>(value), {}}; }
};

/// A float or an int.
template <std::floating_point T>
struct Conversion<T> {
    static std::optional<Mismatch> read(const Value& value, const Project*, T& out) {
        const int* integer = value.get_if<int>();
        if (!integer && !value.get_if<double>())
            return expect_type(value, ValueType::Float);
        out = static_cast<T>(integer ? *integer : *value.get_if<double>());
        return {};
    }
    static Value write(T value, Project&) { return {static_cast<double>(value), {}}; }
};

/// A color that is set.
template <>
struct TERRAZZO_API Conversion<Color> {
    static std::optional<Mismatch> read(const Value& value, const Project* project, Color& out);
    static Value write(Color value, Project&) { return {std::optional(value), {}}; }
};

/// A string, without copying it.
template <>
struct TERRAZZO_API Conversion<std::string_view> {
    static std::optional<Mismatch> read(const Value& value, const Project* project, std::string_view& out);
};

/// A value whose enum the project defines.
template <>
struct TERRAZZO_API Conversion<EnumValue> {
    static std::optional<Mismatch> read(const Value& value, const Project* project, EnumValue& out);
};

/// Any value, unconverted.
template <>
struct Conversion<Value> {
    static std::optional<Mismatch> read(const Value& value, const Project*, Value& out) {
        out = value;
        return {};
    }
    static Value write(const Value& value, Project&) { return value; }
};

/// A list whose every item can be a `T`.
template <class T>
struct Conversion<std::vector<T>> {
    static std::optional<Mismatch> read(const Value& value, const Project* project, std::vector<T>& out) {
        if (!value.get_if<ValueList>())
            return expect_type(value, ValueType::List);
        out.clear();
        for (const Value& item : *value.get_if<ValueList>()) {
            T converted{};
            if (auto mismatch = Conversion<T>::read(item, project, converted))
                return Mismatch{mismatch->reason, '[' + std::to_string(out.size()) + ']' + mismatch->path};
            out.push_back(std::move(converted));
        }
        return {};
    }
    static Value write(const std::vector<T>& items, Project& types) {
        // Even an empty list needs the type of its items in the editor.
        Conversion<T>::write(T{}, types);
        ValueList list;
        for (const T& item : items)
            list.push_back(Conversion<T>::write(item, types));
        return {std::move(list), {}};
    }
};

} // namespace tz
