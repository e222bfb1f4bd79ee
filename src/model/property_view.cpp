#include <terrazzo/model/property_view.hpp>

namespace tz {
namespace {

const Properties* find_class_defaults(const Project* project, std::string_view name, ClassUse use) {
    const ClassType* type = project && !name.empty() ? project->find_class(name, use) : nullptr;
    return type ? &type->members : nullptr;
}

template <class Owner>
PropertyView make_view_with_class_defaults(const Owner& owner, const Project* project, ClassUse use) {
    return {{&owner.properties, find_class_defaults(project, owner.class_name, use)}, project};
}

Value resolve_members(const Value& value, const Project* project) {
    if (value.type() == ValueType::Class)
        return {properties_of(value, project).resolved(), value.custom_type};
    Value copy = value;
    if (auto* items = std::get_if<ValueList>(&copy.data))
        for (Value& item : *items)
            item = resolve_members(item, project);
    return copy;
}

} // namespace

const Value* PropertyView::find(std::string_view name) const {
    if (const Value* value = find_named(name))
        return value;
    // Names may hold dots themselves, so each dot is tried as the first separator.
    for (std::size_t dot = name.find('.'); dot != std::string_view::npos; dot = name.find('.', dot + 1))
        if (const Value* outer = find_named(name.substr(0, dot)))
            if (const Value* inner = properties_of(*outer, project_).find(name.substr(dot + 1)))
                return inner;
    return nullptr;
}

Properties PropertyView::resolved() const {
    std::vector<Property> all;
    for (const Properties* source : sources_)
        if (source)
            for (const Property& property : *source)
                if (find_named(property.name) == &property.value)
                    all.push_back({property.name, resolve_members(property.value, project_)});
    return Properties(std::move(all));
}

const Value* PropertyView::find_named(std::string_view name) const {
    for (const Properties* source : sources_)
        if (const Value* value = source ? source->find(name) : nullptr)
            return value;
    return nullptr;
}

std::string_view class_of(const Object& object) {
    if (!object.class_name.empty())
        return object.class_name;
    if (object.from_template)
        return class_of(object.from_template->object);
    const Tile* tile = object.tile.data();
    return tile ? tile->class_name : std::string_view();
}

PropertyView properties_of(const Object& object, const Project* project) {
    const Tile* tile = object.tile.data();
    return {{&object.properties, object.from_template ? &object.from_template->object.properties : nullptr,
             tile ? &tile->properties : nullptr,
             find_class_defaults(project, class_of(object), ClassUse::Object)},
            project};
}

PropertyView properties_of(const TileRef& tile, const Project* project) {
    const Tile* data = tile.data();
    return data ? properties_of(*data, project) : PropertyView({}, project);
}

PropertyView properties_of(const Tile& tile, const Project* project) {
    return make_view_with_class_defaults(tile, project, ClassUse::Tile);
}

PropertyView properties_of(const WangSet& set, const Project* project) {
    return make_view_with_class_defaults(set, project, ClassUse::WangSet);
}

PropertyView properties_of(const WangColor& color, const Project* project) {
    return make_view_with_class_defaults(color, project, ClassUse::WangColor);
}

PropertyView properties_of(const Value& value, const Project* project) {
    const Properties* set = value.get_if<Properties>();
    return {{set, set ? find_class_defaults(project, value.custom_type, ClassUse::Property) : nullptr},
            project};
}

PropertyView properties_of(const Layer& layer, const Project* project) {
    return make_view_with_class_defaults(layer, project, ClassUse::Layer);
}

PropertyView properties_of(const Tileset& tileset, const Project* project) {
    return make_view_with_class_defaults(tileset, project, ClassUse::Tileset);
}

PropertyView properties_of(const Map& map) {
    return make_view_with_class_defaults(map, map.project.get(), ClassUse::Map);
}

} // namespace tz
