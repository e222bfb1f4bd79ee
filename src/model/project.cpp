#include <terrazzo/model/project.hpp>

#include <algorithm>

namespace tz {

const ClassType* Project::find_class(std::string_view name, ClassUse use) const {
    const auto found = std::ranges::find_if(
        classes, [&](const ClassType& type) { return type.name == name && has(type.uses, use); });
    return found == classes.end() ? nullptr : &*found;
}

const EnumType* Project::find_enum(std::string_view name) const {
    const auto found = std::ranges::find(enums, name, &EnumType::name);
    return found == enums.end() ? nullptr : &*found;
}

} // namespace tz
