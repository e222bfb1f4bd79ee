#include "format/interface/resource_cache.hpp"
#include "format/read/read.hpp"

namespace tz::format {
namespace {

EnumType read_enum_type(Reader& in, Node node) {
    EnumType type{in.read_int(node["id"]),
                  std::string(in.read_string(node["name"])),
                  {},
                  in.read_keyword(node["storageType"], EnumStorage::String),
                  in.read_bool(node["valuesAsFlags"])};
    for (const Node value : node["values"].children())
        type.values.emplace_back(in.read_string(value));
    return type;
}

/// A legacy object type is a class in an older schema.
bool is_object_type(const Reader& in, Node node) {
    return in.is_xml() || (!node["type"] && !node["values"] && !node["id"]);
}

ClassType read_class_type(Reader& in, Node node) {
    const Reader::LocationScope location(in, "class", node["name"]);
    const bool legacy = is_object_type(in, node);
    ClassType type{in.read_int(node["id"]), std::string(in.read_string(node["name"]))};
    type.color = in.read_color(node["color"]).value_or(type.color);
    type.draw_fill = in.read_bool(node["drawFill"], true);
    if (const Node uses = node["useAs"]) {
        type.uses = ClassUse::None;
        for (const Node use : uses.children())
            if (const auto bit = find_index(class_use_keywords, use.text()))
                type.uses = type.uses | static_cast<ClassUse>(1 << *bit);
    } else if (legacy) {
        type.uses = ClassUse::Object | ClassUse::Tile;
    }
    in.charge_memory(node, sizeof(ClassType));
    std::vector<Property> members;
    for (const Node member : in.get_records(node, "property", legacy ? "properties" : "members"))
        members.push_back({std::string(in.read_string(member["name"])), read_value(in, member)});
    type.members = Properties(std::move(members));
    return type;
}

void add_object_type(Project& project, ClassType type) {
    const auto replaced = std::ranges::find_if(project.classes, [&](const ClassType& other) {
        return other.name == type.name && has(other.uses, type.uses);
    });
    if (replaced == project.classes.end()) {
        project.classes.push_back(std::move(type));
    } else {
        type.id = replaced->id;
        *replaced = std::move(type);
    }
}

void read_types(Reader& in, Node list, Project& project) {
    for (const Node node : in.get_records(list, "objecttype")) {
        const std::string_view kind = in.read_string(node["type"]);
        if (is_object_type(in, node))
            add_object_type(project, read_class_type(in, node));
        else if (kind == "class")
            project.classes.push_back(read_class_type(in, node));
        else if (kind.empty() || kind == "enum")
            project.enums.push_back(read_enum_type(in, node));
        else
            in.warn(node["type"],
                    "type is " + quote_text(kind) + ", expected class or enum; the custom type is ignored");
    }
}

/// Removes each member that would make its class contain itself, so that resolving defaults terminates.
class CycleBreaker {
public:
    CycleBreaker(Reader& in, Node where, Project& project) : in_(in), where_(where) {
        for (ClassType& type : project.classes)
            if (has(type.uses, ClassUse::Property))
                classes_.emplace(type.name, Visit{&type});
        for (const ClassType& type : project.classes)
            if (const auto found = classes_.find(type.name); found != classes_.end())
                visit(found->second, 0);
    }

private:
    struct Visit {
        ClassType* type = nullptr;
        bool is_on_stack = false;
        int height = 0;     ///< The depth of class nesting, including this class; 0 until visited.
        double members = 0; ///< The recursive member count.
    };

    void visit(Visit& current, int depth) {
        if (current.height > 0 || !in_.check_nesting(where_, depth))
            return;
        current.is_on_stack = true;
        current.height = 1;
        for (const Property& member : Properties(current.type->members)) {
            if (visit_value(member.value, current, depth))
                continue;
            in_.warn(where_,
                     "the member " + quote_text(member.name) + " of the class " +
                         quote_text(current.type->name) +
                         " is ignored: it would make the class contain itself",
                     ErrorCode::CircularReference);
            current.type->members.remove(member.name);
        }
        if (current.members > 1e6)
            in_.fail(where_,
                     "the class " + quote_text(current.type->name) +
                         " exceeds the limit of 1000000 nested members",
                     ErrorCode::LimitExceeded);
        in_.check_nesting(where_, current.height);
        current.is_on_stack = false;
    }

    /// Returns false if `value` references a class that is on the stack.
    bool visit_value(const Value& value, Visit& current, int depth) {
        current.members += 1;
        const auto visit_part = [&](const Value& part) { return visit_value(part, current, depth); };
        if (const ValueList* items = value.get_if<ValueList>())
            return std::ranges::all_of(*items, visit_part);
        const Properties* members = value.get_if<Properties>();
        if (const auto found = classes_.find(value.custom_type); members && found != classes_.end()) {
            if (found->second.is_on_stack)
                return false;
            visit(found->second, depth + 1);
            current.height = std::max(current.height, found->second.height + 1);
            current.members += found->second.members;
        }
        return !members || std::ranges::all_of(*members, visit_part, &Property::value);
    }

    Reader& in_;
    Node where_;
    std::unordered_map<std::string_view, Visit> classes_;
};

void add_object_types_file(Reader& in, Node field, Project& project) {
    const std::string path = resolve_path(in.file(), in.read_string(field));
    if (path.empty())
        return;
    const auto legacy = in.cache().load_project(path, &in);
    if (!legacy)
        return in.warn(field,
                       "cannot load the object types " + quote_text(path) + ": " + legacy.error().message,
                       legacy.error().code);
    in.merge_warnings(legacy.warnings());
    for (ClassType type : legacy->classes) {
        type.id = 0;
        add_object_type(project, std::move(type));
    }
}

/// Legacy types have no id, and Tiled requires unique ids.
void assign_type_ids(Project& project) {
    int max_id = 0;
    for (const EnumType& type : project.enums)
        max_id = std::max(max_id, type.id);
    for (const ClassType& type : project.classes)
        max_id = std::max(max_id, type.id);
    max_id = std::min(max_id, max_coordinate);
    for (ClassType& type : project.classes)
        type.id = type.id == 0 ? ++max_id : type.id;
}

} // namespace

Project read_project(Reader& in, Node root) {
    const Node types = in.is_xml() || root.kind() == NodeKind::Array ? root : root["propertyTypes"];
    // Types may reference later types, so a first pass collects the member types of every class.
    Project first_pass_types;
    Reader first_pass(in.parsed_file(), in.cache(), in.context(), in.outer(), nullptr);
    first_pass.project = nullptr;
    read_types(first_pass, types, first_pass_types);
    in.project = &first_pass_types;

    Project project;
    project.path = in.file();
    read_types(in, types, project);
    project.properties = read_properties(in, root);
    in.project = nullptr;
    add_object_types_file(in, root["objectTypesFile"], project);
    const CycleBreaker breaker(in, types, project);
    assign_type_ids(project);
    for (const Node directory : root["folders"].children())
        project.folders.push_back(resolve_path(in.file(), in.read_string(directory)));
    if (types.offset() != root.offset())
        project.extensions_path = resolve_path(
            in.file(), root["extensionsPath"] ? in.read_string(root["extensionsPath"]) : "extensions");
    project.automapping_rules = resolve_path(in.file(), in.read_string(root["automappingRulesFile"]));
    project.compatibility_version = in.read_int(root["compatibilityVersion"]);
    return project;
}

} // namespace tz::format
