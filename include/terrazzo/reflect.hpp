#pragma once

/// Derives the description of a plain struct or enum, so that it needs no `describe` function. A written one
/// takes precedence. This header needs C++26 reflection: with GCC 16, `-std=c++26 -freflection`.
///
///     struct Enemy {
///         [[=tz::required]] std::string title;
///         [[=tz::named("hit points")]] int hp = 10;
///         [[=tz::ignored]] Sound* cry = nullptr;
///     };

#include <terrazzo/level/spawner.hpp>

#include <bit>
#include <meta>

// clang-format off
namespace tz {

struct NameAnnotation {
    const char* name;
};

enum class MemberAnnotation { Required, Ignored };
enum class EnumAnnotation { Flags, StoredAsInt };

/// The name in Tiled of a struct, a member, an enum or an enumerator.
consteval NameAnnotation named(std::string_view name) {
    return {std::define_static_string(name)};
}
/// On a member: reading fails if its property is absent.
inline constexpr MemberAnnotation required = MemberAnnotation::Required;
/// On a member or an enumerator: it is left out of the description.
inline constexpr MemberAnnotation ignored = MemberAnnotation::Ignored;
/// On an enum: each enumerator with exactly one bit is a flag, and the others are left out.
inline constexpr EnumAnnotation as_flags = EnumAnnotation::Flags;
/// On an enum: Tiled stores its values as numbers. A `ClassUse` on a struct replaces its default uses.
inline constexpr EnumAnnotation stored_as_int = EnumAnnotation::StoredAsInt;

namespace detail {

template <class Annotation>
consteval std::vector<Annotation> list_annotations(std::meta::info item) {
    std::vector<Annotation> values;
    for (const std::meta::info annotation : annotations_of(item))
        if (remove_cv(type_of(annotation)) == ^^Annotation)
            values.push_back(extract<Annotation>(annotation));
    return values;
}

template <class Annotation>
consteval bool has_annotation(std::meta::info item, Annotation value) {
    return std::ranges::contains(list_annotations<Annotation>(item), value);
}

consteval const char* get_tiled_name(std::meta::info item) {
    const std::vector<NameAnnotation> names = list_annotations<NameAnnotation>(item);
    if (!names.empty())
        return names.front().name;
    return std::define_static_string(has_identifier(item) ? identifier_of(item) : display_string_of(item));
}

/// Includes those of base classes, first.
consteval std::vector<std::meta::info> list_reflected_members(std::meta::info type) {
    constexpr auto access = std::meta::access_context::unprivileged();
    std::vector<std::meta::info> members;
    for (const std::meta::info base : bases_of(type, access))
        members.append_range(list_reflected_members(type_of(base)));
    for (const std::meta::info member : nonstatic_data_members_of(type, access))
        if (!has_annotation(member, ignored))
            members.push_back(member);
    return members;
}

template <class Enum>
consteval std::vector<std::meta::info> list_reflected_enumerators() {
    std::vector<std::meta::info> enumerators = enumerators_of(^^Enum);
    std::erase_if(enumerators, [](std::meta::info enumerator) {
        const bool is_flag = std::has_single_bit(static_cast<std::uint64_t>(extract<Enum>(enumerator)));
        return has_annotation(enumerator, ignored) || (has_annotation(^^Enum, as_flags) && !is_flag);
    });
    return enumerators;
}

template <class T>
constexpr bool is_convertible_member = requires { sizeof(Conversion<T>); };

template <class T>
consteval bool has_convertible_members() {
    return std::ranges::all_of(list_reflected_members(^^T), [](std::meta::info member) {
        return !is_bit_field(member) && extract<bool>(substitute(^^is_convertible_member, {type_of(member)}));
    });
}

/// These have conversions of their own.
template <class T>
concept PropertyType = std::same_as<T, Color> || std::same_as<T, FilePath> || std::same_as<T, ObjectId> ||
                       std::same_as<T, EnumValue> || std::same_as<T, Value> || IsEntityHandle<T>;

} // namespace detail

/// An aggregate whose members can all be read from properties, or are `ignored`.
template <class T>
concept ReflectedStruct = std::is_class_v<T> && std::is_aggregate_v<T> && !std::ranges::range<T> &&
                          !detail::PropertyType<T> && detail::has_convertible_members<T>();

template <class T>
concept ReflectedEnum = std::is_enum_v<T> && !detail::PropertyType<T> && !enumerators_of(^^T).empty();

template <ReflectedStruct T>
constexpr auto describe(Tag<T>) {
    static constexpr auto members = std::define_static_array(detail::list_reflected_members(^^T));
    static constexpr auto uses = std::define_static_array(detail::list_annotations<ClassUse>(^^T));
    const auto description = []<std::size_t... index>(std::index_sequence<index...>) {
        return describe_class(
            detail::get_tiled_name(^^T),
            member(detail::get_tiled_name(members[index]), &[:members[index]:],
                   detail::has_annotation(members[index], required) ? Presence::Required : Presence::Optional)...);
    }(std::make_index_sequence<members.size()>());
    return uses.empty() ? description : description.used_as(uses.front());
}

template <ReflectedEnum T>
constexpr auto describe(Tag<T>) {
    static constexpr auto enumerators = std::define_static_array(detail::list_reflected_enumerators<T>());
    return []<std::size_t... index>(std::index_sequence<index...>) {
        return EnumDescription<enumerators.size()>{
            detail::get_tiled_name(^^T),
            {detail::get_tiled_name(enumerators[index])...},
            detail::has_annotation(^^T, as_flags),
            detail::has_annotation(^^T, stored_as_int) ? EnumStorage::Int : EnumStorage::String,
            {{static_cast<std::int64_t>([:enumerators[index]:])...}}};
    }(std::make_index_sequence<enumerators.size()>());
}

} // namespace tz
// clang-format on
