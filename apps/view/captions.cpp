#include "captions.hpp"

#include <format>
#include <sstream>

namespace tz::view {
namespace {

/// Prints a scalar value, or an empty class or list.
struct ValuePrinter {
    std::ostream& out;

    void operator()(const auto& scalar) const { out << std::boolalpha << scalar; }
    void operator()(const FilePath& file) const { out << file.path; }
    void operator()(ObjectId id) const { out << "object " << std::to_underlying(id); }
    void operator()(const Properties&) const { out << "{}"; }
    void operator()(const ValueList&) const { out << "[]"; }
    void operator()(const std::optional<Color>& color) const {
        if (color)
            out << std::format("#{:02x}{:02x}{:02x}{:02x}", color->a, color->r, color->g, color->b);
    }
};

void add_value(std::vector<std::string>& lines, const std::string& name, const Value& value) {
    if (const Properties* members = value.get_if<Properties>(); members && !members->empty()) {
        for (const Property& member : *members)
            add_value(lines, name + '.' + member.name, member.value);
    } else if (const ValueList* items = value.get_if<ValueList>(); items && !items->empty()) {
        for (std::size_t i = 0; i < items->size(); ++i)
            add_value(lines, std::format("{}[{}]", name, i), (*items)[i]);
    } else {
        std::ostringstream text;
        std::visit(ValuePrinter{text}, value.data);
        lines.push_back("  " + name + " = " + text.str());
    }
}

} // namespace

std::vector<std::string> format_caption(const WorldPick& pick) {
    const Map& map = pick.level->map();
    std::vector<std::string> lines{std::format("{}, {}, cell {},{}",
                                               to_path_string(native_path(map.path).filename()),
                                               pick.layer->name, pick.cell.x, pick.cell.y)};
    if (pick.object)
        lines.push_back(std::format("object {} {}", std::to_underlying(pick.object->id), pick.object->name));
    if (pick.tile)
        lines.push_back(std::format("tile {} of {}", pick.tile.id, pick.tile.tileset->name));
    const Tile* tile = pick.tile.data();
    const std::string class_name = pick.object ? std::string(class_of(*pick.object))
                                   : tile      ? tile->class_name
                                               : "";
    if (!class_name.empty())
        lines.push_back("class " + class_name);
    const Project* project = map.project.get();
    for (const Property& property :
         (pick.object ? properties_of(*pick.object, project) : properties_of(pick.tile, project)).resolved())
        add_value(lines, property.name, property.value);
    return lines;
}

} // namespace tz::view
