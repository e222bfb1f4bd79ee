

#include "format/write/writer.hpp"

namespace tz::format {
namespace {

OutputNode write_type(Writer& out, const EnumType& type) {
    OutputNode node;
    node.add_text("type", "enum");
    node.add_text("storageType", get_keyword(type.storage));
    out.write_bool(node, "valuesAsFlags", type.flags);
    OutputNode& values = node.add_array("values");
    for (const std::string& value : type.values)
        out.write_string(values, {}, value);
    return node;
}

OutputNode write_type(Writer& out, const ClassType& type) {
    OutputNode node;
    node.add_text("type", "class");
    node.add_text("color", format_color(type.color, Alpha::Always));
    out.write_bool(node, "drawFill", type.draw_fill);
    OutputNode& uses = node.add_array("useAs");
    for (std::size_t bit = 0; bit < class_use_keywords.size(); ++bit)
        if (has(type.uses, static_cast<ClassUse>(1 << bit)))
            uses.add_text({}, class_use_keywords[bit]);
    OutputNode& members = node.add_array("members");
    for (const Property& member : type.members)
        members.add(write_property(out, member, TypeKey::InProjects));
    return node;
}

} // namespace

OutputNode write_types(Writer& out, const Project& project) {
    OutputNode root{{}, OutputNode::Kind::Array};
    const auto add = [&](const auto& type) {
        OutputNode& node = root.add(write_type(out, type));
        node.add_integer("id", type.id);
        out.write_string(node, "name", type.name);
    };
    // Interleaved by id but never reordered, because the first of two types with one name takes precedence.
    auto next_enum = project.enums.begin();
    for (const ClassType& type : project.classes) {
        for (; next_enum != project.enums.end() && next_enum->id <= type.id; ++next_enum)
            add(*next_enum);
        add(type);
    }
    std::for_each(next_enum, project.enums.end(), add);
    return root;
}

} // namespace tz::format
