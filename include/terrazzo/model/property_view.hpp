#pragma once

#include <terrazzo/base/export.hpp>
#include <terrazzo/model/map.hpp>
#include <terrazzo/model/value_conversion.hpp>

#include <array>
#include <string_view>

namespace tz {

/// A property's value as a `T`, or the reason why there is none.
template <class T>
class [[nodiscard]] Lookup {
public:
    Lookup(const Value* found, std::optional<T> value) : found_(found), value_(std::move(value)) {}

    explicit operator bool() const { return value_.has_value(); }
    bool missing() const { return found_ == nullptr; }
    /// The property exists, but is not convertible to `T`.
    bool wrong_type() const { return found_ != nullptr && !value_; }

    /// Requires a value.
    T operator*() const { return *operator->(); }
    const T* operator->() const {
        assert(value_ && "this property is missing or has another type");
        return &*value_;
    }

private:
    const Value* found_;
    std::optional<T> value_;
};

/// The properties that the editor shows for an owner: its own over those it inherits. It is cheap to make and
/// refers to the owner and the project, which must outlive it.
class TERRAZZO_API PropertyView {
public:
    /// In order of precedence; any may be null.
    using Sources = std::array<const Properties*, 4>;

    PropertyView() = default;
    PropertyView(const Sources& sources, const Project* project) : sources_(sources), project_(project) {}

    /// Null if no source has it. Such a name may also be a path into class values, such as "stats.hp".
    const Value* find(std::string_view name) const;

    /// `Conversion` defines the supported types, and the values that each accepts.
    template <class T>
    Lookup<T> get(std::string_view name) const {
        const Value* value = find(name);
        T converted{};
        if (value && !Conversion<T>::read(*value, project_, converted))
            return {value, std::move(converted)};
        return {value, std::nullopt};
    }

    /// Returns `fallback` if the property is missing or not convertible to `T`.
    template <class T>
    T get_or(std::string_view name, T fallback) const {
        const Lookup<T> found = get<T>(name);
        return found ? *found : std::move(fallback);
    }

    /// A copy of every effective property, in which class values have all their members.
    Properties resolved() const;

    const Project* project() const { return project_; }

private:
    const Value* find_named(std::string_view name) const;

    Sources sources_{};
    const Project* project_ = nullptr;
};

/// Class defaults come from `project`, usually `map.project.get()`. An object also inherits from its template
/// and its tile; nothing inherits from a layer, a tileset or a map.
TERRAZZO_API PropertyView properties_of(const Object& object, const Project* project);
TERRAZZO_API PropertyView properties_of(const TileRef& tile, const Project* project);
TERRAZZO_API PropertyView properties_of(const Tile& tile, const Project* project);
TERRAZZO_API PropertyView properties_of(const Layer& layer, const Project* project);
TERRAZZO_API PropertyView properties_of(const Tileset& tileset, const Project* project);
TERRAZZO_API PropertyView properties_of(const WangSet& set, const Project* project);
TERRAZZO_API PropertyView properties_of(const WangColor& color, const Project* project);
TERRAZZO_API PropertyView properties_of(const Map& map);
/// The members of a class value, over the defaults of its class. Empty for any other value.
TERRAZZO_API PropertyView properties_of(const Value& value, const Project* project);

template <>
struct Conversion<PropertyView> {
    static std::optional<Mismatch> read(const Value& value, const Project* project, PropertyView& out) {
        out = properties_of(value, project);
        return expect_type(value, ValueType::Class);
    }
};

} // namespace tz
