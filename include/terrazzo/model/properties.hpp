#pragma once

#include <terrazzo/base/export.hpp>
#include <terrazzo/model/color.hpp>
#include <terrazzo/model/ids.hpp>

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace tz {

/// The value of a file property: a path already resolved against the file that set it, a URL, or empty.
struct FilePath {
    std::string path;

    friend bool operator==(const FilePath&, const FilePath&) = default;
};

struct Property;
struct Value;

/// Named values, sorted by name: what is set on one owner, or the members of a class value.
/// For what an owner also inherits, see `properties_of`.
class TERRAZZO_API Properties {
public:
    Properties() = default;
    /// If names repeat, the last value is kept.
    explicit Properties(std::vector<Property> properties);
    Properties(std::initializer_list<Property> properties);

    /// Returns null if absent. The pointer is valid until the next `set` or `remove`.
    const Value* find(std::string_view name) const;
    Value* find(std::string_view name);
    void set(std::string name, Value value);
    void remove(std::string_view name);

    bool empty() const;
    std::size_t size() const;
    const Property* begin() const;
    const Property* end() const;
    bool operator==(const Properties& other) const;

private:
    std::vector<Property> sorted_;
};

using ValueList = std::vector<Value>;

/// Tiled's property types, in the order of `Value::Data`.
enum class ValueType { String, Int, Float, Bool, Color, File, Object, Class, List };

struct TERRAZZO_API Value {
    /// A color may be unset. A class value holds only the members that are set.
    using Data = std::variant<std::string, int, double, bool, std::optional<Color>, FilePath, ObjectId,
                              Properties, ValueList>;

    Data data;
    /// The project's enum or class that this is a value of, or empty. An enum value is a string or an int.
    std::string custom_type;

    ValueType type() const { return static_cast<ValueType>(data.index()); }
    /// Null unless the value is stored as exactly a `T`.
    template <class T>
    const T* get_if() const {
        return std::get_if<T>(&data);
    }
    bool operator==(const Value& other) const;
};

struct Property {
    std::string name;
    Value value;

    friend bool operator==(const Property&, const Property&) = default;
};

inline bool Properties::empty() const {
    return sorted_.empty();
}
inline std::size_t Properties::size() const {
    return sorted_.size();
}
inline const Property* Properties::begin() const {
    return sorted_.data();
}
inline const Property* Properties::end() const {
    return sorted_.data() + sorted_.size();
}

} // namespace tz
