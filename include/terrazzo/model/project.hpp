#pragma once

#include <terrazzo/base/export.hpp>
#include <terrazzo/model/properties.hpp>

#include <string>
#include <vector>

namespace tz {

/// The kinds of owner that a class may be assigned to. Combine with `|`.
enum class ClassUse : std::uint16_t {
    None = 0,
    Property = 1,
    Map = 2,
    Layer = 4,
    Object = 8,
    Tile = 16,
    Tileset = 32,
    WangColor = 64,
    WangSet = 128,
    Project = 256,
};

constexpr ClassUse operator|(ClassUse a, ClassUse b) {
    return ClassUse(static_cast<int>(a) | static_cast<int>(b));
}
constexpr bool has(ClassUse uses, ClassUse mask) {
    return (static_cast<int>(uses) & static_cast<int>(mask)) != 0;
}

enum class EnumStorage { String, Int };

struct EnumType {
    int id = 0;
    std::string name;
    std::vector<std::string> values;
    EnumStorage storage = EnumStorage::String;
    bool flags = false; ///< Any number of the values can be chosen at once.

    friend bool operator==(const EnumType&, const EnumType&) = default;
};

struct ClassType {
    int id = 0;
    std::string name;
    Properties members; ///< With their default values.
    ClassUse uses = ClassUse::Property;
    Color color{0xa0, 0xa0, 0xa4};
    bool draw_fill = true;

    friend bool operator==(const ClassType&, const ClassType&) = default;
};

/// A Tiled project: chiefly the custom types that its maps share. Paths are resolved.
struct TERRAZZO_API Project {
    std::string path;
    std::vector<EnumType> enums;
    std::vector<ClassType> classes;
    Properties properties;
    std::vector<std::string> folders; ///< The asset directories, under Tiled's name for them.
    std::string extensions_path;
    std::string automapping_rules;
    int compatibility_version = 0; ///< 1080 for Tiled 1.8, and so on; 0 for the latest.

    /// Returns the first class named `name` that allows `use`, or null.
    const ClassType* find_class(std::string_view name, ClassUse use) const;
    const EnumType* find_enum(std::string_view name) const;
};

} // namespace tz
