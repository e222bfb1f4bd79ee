#pragma once

/// Conversion of properties to structs. Describe a type with a function in the same namespace:
///
///     constexpr auto describe(tz::Tag<Enemy>) {
///         return tz::describe_class("Enemy", tz::member("hp", &Enemy::hp));
///     }
///     constexpr auto describe(tz::Tag<Mood>) { return tz::describe_enum("Mood", "Calm", "Angry"); }

#include <terrazzo/base/export.hpp>
#include <terrazzo/model/property_view.hpp>
#include <terrazzo/model/result.hpp>

#include <tuple>

namespace tz {

template <class T>
struct Tag {};

template <class T>
concept Described = requires { describe(Tag<T>{}); };

enum class Presence { Optional, Required };

template <class Owner, class T>
struct Member {
    using Type = T;

    std::string_view name;
    T Owner::* pointer;
    Presence presence;
};

/// A member whose property is absent keeps its initial value, unless it is required.
template <class Owner, class T>
constexpr Member<Owner, T> member(std::string_view name, T Owner::* pointer,
                                  Presence presence = Presence::Optional) {
    return {name, pointer, presence};
}

template <class... Members>
struct ClassDescription {
    std::string_view name; ///< Of the class in Tiled.
    std::tuple<Members...> members;
    ClassUse uses = ClassUse::Property | ClassUse::Object | ClassUse::Tile;

    constexpr ClassDescription used_as(ClassUse new_uses) const { return {name, members, new_uses}; }
};

template <class... Members>
constexpr ClassDescription<Members...> describe_class(std::string_view name, Members... members) {
    return {name, {members...}};
}

template <std::size_t Count>
struct EnumDescription {
    std::string_view name;
    std::array<std::string_view, Count> values;
    bool flags = false;
    EnumStorage storage = EnumStorage::String; ///< Matters only for export: either is read.
    /// The enumerator for each name, if they are not 0, 1, 2 and so on, or for flags 1, 2, 4 and so on.
    std::optional<std::array<std::int64_t, Count>> enumerators;

    /// Makes the value at index i stand for bit i.
    constexpr EnumDescription as_flags() const { return {name, values, true, storage, enumerators}; }
    constexpr EnumDescription stored_as_int() const {
        return {name, values, flags, EnumStorage::Int, enumerators};
    }
};

/// The names are those of the enumerators 0, 1, 2 and so on.
template <class... Names>
constexpr EnumDescription<sizeof...(Names)> describe_enum(std::string_view name, Names... values) {
    return {name, {values...}};
}

namespace detail {

/// Assigns an id to `type` and adds it, unless the project has a type of that name.
TERRAZZO_API void add_type(Project& types, EnumType type);
TERRAZZO_API void add_type(Project& types, ClassType type);

TERRAZZO_API Diagnostic make_mismatch_error(const Mismatch& mismatch);
TERRAZZO_API Diagnostic add_object_location(Diagnostic error, const Object& object, const Map& map);

/// Converts `value` to each other type that represents it exactly: "3" as 3, 3.0 as 3, true as "true".
TERRAZZO_API std::vector<Value> list_lossless_conversions(const Value& value);

/// Maps keep a property's old type after its class changes that type, so such a value is still read.
template <class T>
std::optional<Mismatch> read_member(const Value& value, const Project* project, T& out) {
    auto mismatch = Conversion<T>::read(value, project, out);
    if constexpr (!std::same_as<T, std::string_view>)
        if (mismatch)
            for (const Value& other : list_lossless_conversions(value))
                if (!Conversion<T>::read(other, project, out))
                    return {};
    return mismatch;
}

template <class T>
std::optional<Mismatch> read_members(const PropertyView& properties, T& out) {
    std::optional<Mismatch> mismatch;
    [[maybe_unused]] const auto read = [&]<class M>(const M& field) {
        if (const Value* value = properties.find(field.name))
            mismatch = read_member(*value, properties.project(), out.*field.pointer);
        else if (field.presence == Presence::Required)
            mismatch = Mismatch{"is missing", {}};
        if (mismatch)
            mismatch->path.insert(0, '.' + std::string(field.name));
        return !mismatch;
    };
    std::apply([&](const auto&... fields) { static_cast<void>((read(fields) && ...)); },
               describe(Tag<T>{}).members);
    return mismatch;
}

} // namespace detail

template <Described T>
    requires std::is_enum_v<T>
struct Conversion<T> {
    static std::optional<Mismatch> read(const Value& value, const Project*, T& out) {
        EnumValue parsed;
        auto mismatch = read_enum(value, type(), parsed);
        out = static_cast<T>(to_enumerator(parsed.number));
        return mismatch;
    }
    static Value write(T value, Project& types) {
        detail::add_type(types, type());
        return make_enum_value(type(), to_number(static_cast<std::int64_t>(value)));
    }

private:
    static constexpr auto description = describe(Tag<T>{});

    /// `number` is as in `EnumValue`.
    static std::int64_t to_enumerator(std::uint32_t number) {
        std::int64_t value = description.enumerators ? 0 : number;
        for (std::size_t i = 0; description.enumerators && i < description.values.size(); ++i)
            if (description.flags ? (number >> i & 1) != 0 : number == i)
                value |= (*description.enumerators)[i];
        return value;
    }
    static std::uint32_t to_number(std::int64_t value) {
        auto number = static_cast<std::uint32_t>(description.enumerators ? 0 : value);
        for (std::size_t i = description.values.size(); description.enumerators && i-- > 0;) {
            const std::int64_t enumerator = (*description.enumerators)[i];
            if (description.flags && (value & enumerator) != 0)
                number |= 1U << i;
            else if (!description.flags && value == enumerator)
                number = static_cast<std::uint32_t>(i);
        }
        return number;
    }
    static const EnumType& type() {
        static const EnumType enum_type{0,
                                        std::string(description.name),
                                        {description.values.begin(), description.values.end()},
                                        description.storage,
                                        description.flags};
        return enum_type;
    }
};

template <Described T>
    requires std::is_class_v<T>
struct Conversion<T> {
    static std::optional<Mismatch> read(const Value& value, const Project* project, T& out) {
        if (value.type() != ValueType::Class)
            return expect_type(value, ValueType::Class);
        out = T{};
        return detail::read_members(properties_of(value, project), out);
    }
    static Value write(const T& value, Project& types) {
        const auto description = describe(Tag<T>{});
        const std::string name(description.name);
        // The class is added before its members are, since a list may hold more of its own kind.
        if (!types.find_class(name, description.uses)) {
            const std::size_t index = types.classes.size();
            detail::add_type(types, ClassType{0, name, {}, description.uses});
            Properties defaults = members_of(T{}, types);
            types.classes[index].members = std::move(defaults);
        } else if (types.find_class(name, description.uses)->members.empty()) {
            return {Properties(), name};
        }
        return {members_of(value, types), name};
    }

private:
    static Properties members_of([[maybe_unused]] const T& value, [[maybe_unused]] Project& types) {
        Properties members;
        [[maybe_unused]] const auto write = [&]<class M>(const M& field) {
            members.set(std::string(field.name),
                        Conversion<typename M::Type>::write(value.*field.pointer, types));
        };
        std::apply([&](const auto&... fields) { (write(fields), ...); }, describe(Tag<T>{}).members);
        return members;
    }
};

/// Reads a described struct from the properties of an owner, or of a class value. The error names the member.
template <Described T>
Result<T> read_as(const PropertyView& properties) {
    T value{};
    if (const auto mismatch = detail::read_members(properties, value))
        return detail::make_mismatch_error(*mismatch);
    return value;
}

/// Reads a described struct from an object's properties. The error names the member, the map's file and the
/// object.
template <Described T>
Result<T> read_as(const Object& object, const Map& map) {
    Result<T> result = read_as<T>(properties_of(object, map.project.get()));
    return result ? std::move(result) : Result<T>(detail::add_object_location(result.error(), object, map));
}

/// A project with these types and all that they use, for `save_types` or `LoadOptions::project`. A class's
/// defaults are the initial values of its struct.
template <Described... Types>
Project project_of() {
    Project types;
    (Conversion<Types>::write(Types{}, types), ...);
    return types;
}

} // namespace tz
