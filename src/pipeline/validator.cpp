#include "pipeline/validator.hpp"

#include "base/paths.hpp"
#include "base/text.hpp"
#include "format/interface/keywords.hpp"
#include "format/interface/resource_cache.hpp"
#include "model/interface/formatters.hpp"
#include "pipeline/spelling.hpp"

#include <terrazzo/model/value_conversion.hpp>

namespace tz::pipeline {
namespace {

std::string format_type(const Value& value) {
    return value.custom_type.empty() ? std::string(get_type_name(value.type()))
                                     : quote_text(value.custom_type);
}

/// An enum value may be a string or an int, and may predate the member's enum type.
bool has_compatible_type(const Value& value, const Value& default_value, const Project& project) {
    if (default_value.type() != ValueType::Class && project.find_enum(default_value.custom_type))
        return value.custom_type.empty() || value.custom_type == default_value.custom_type;
    const bool is_promoted = value.type() == ValueType::Int && default_value.type() == ValueType::Float;
    return (value.type() == default_value.type() || is_promoted) &&
           (value.custom_type == default_value.custom_type || value.custom_type.empty());
}

/// Returns true if the text of `value` in a file is also a valid value of the type of `default_value`. A game
/// that parses that text is unaffected by the mismatch.
bool is_convertible(const Value& value, const Value& default_value) {
    if (!value.custom_type.empty() || !default_value.custom_type.empty())
        return false;
    const std::string* text = value.get_if<std::string>();
    const double* number = value.get_if<double>();
    switch (default_value.type()) {
    case ValueType::String: return value.type() != ValueType::Class && value.type() != ValueType::List;
    case ValueType::Int:
    case ValueType::Object:
        return value.get_if<int>() || value.get_if<ObjectId>() ||
               (number && std::trunc(*number) == *number) || (text && parse_number<int>(*text));
    case ValueType::Float: return text && parse_number<double>(*text);
    case ValueType::Bool: return text && (*text == "true" || *text == "false");
    case ValueType::Color: return text && (text->empty() || format::parse_color(*text));
    case ValueType::File: return text != nullptr;
    default: return false;
    }
}

Finding make_finding(Reader& in, Node node, const CheckRule& rule, std::string message) {
    in.charge_memory(node, 2 * sizeof(Finding) + message.size() + in.file().size());
    return {in.make_diagnostic(node, std::move(message), rule.severity, rule.code), std::string(rule.id)};
}

} // namespace

void Validator::report(Reader& in, Node node, const CheckRule& rule, std::string message) {
    if (!in.failed())
        findings_.push_back(make_finding(in, node, rule, std::move(message)));
}

void Validator::check_inside_project(Reader& in, Node field, const std::string& path) {
    if (!in.project || get_extension(in.project->path) != ".tiled-project")
        return;
    const auto is_inside = [&](const std::string& file) {
        const auto contains_file = [absolute = to_absolute_path(file)](const std::string& directory) {
            return absolute.starts_with(
                get_directory(resolve_path(to_absolute_path(directory) + '/', "file")));
        };
        return contains_file(resolve_path(in.project->path, ".")) ||
               std::ranges::any_of(in.project->folders, contains_file);
    };
    if (!is_inside(path + "/file") && is_inside(in.file()))
        report(in, field, path_outside_project,
               "the file " + quote_text(path) + " is outside the project's directories");
}

void Validator::on_path(Reader& in, Node field, const std::string& path, FileRole role) {
    const std::string subject = "the path " + quote_text(field.text());
    if (is_absolute(field.text()) || path.starts_with("file:"))
        report(in, field, absolute_path, subject + " is absolute, so it works only on its author's machine");
    else if (!is_url(path))
        check_inside_project(in, field, path);
    if (is_url(path))
        return;
    if (const auto actual = file_checks_.case_checker.find_actual_case(in.file(), path))
        report(in, field, path_case,
               subject + " has the wrong letter case: the file is " + quote_text(*actual));
    const FileSystem& files = *in.cache().options().files;
    const auto probe = files.read(path, 0);
    const std::string extension = get_extension(path);
    if (probe && role != FileRole::Property &&
        (role != FileRole::Image || extension == ".tmx" || extension == ".tmj"))
        referenced_.push_back(path);
    // The loader itself reports the missing files that it needs.
    if (!probe && (role == FileRole::Map || (role == FileRole::Property && !files.list(path))))
        report(in, field, role == FileRole::Map ? missing_file : missing_property_file,
               "cannot find the file " + quote_text(path) + ": " + probe.error().message);
}

void Validator::on_image(Reader& in, Node node, const ImageRef& image) {
    if (image.size.empty() || in.failed())
        return;
    if (!image.declared_size.empty() && image.size != image.declared_size)
        report(in, node, image_size_changed,
               std::format("the image {} has changed size, from {} to {}", quote_text(image.path),
                           image.declared_size, image.size));
    const std::string error = file_checks_.image_checker.find_error(image, in.cache().options());
    if (error.empty())
        return;
    if (const Result<FileKind> kind = in.cache().identify(image.path); !kind || *kind != FileKind::Map)
        report(in, node, undecodable_image,
               "cannot decode the image " + quote_text(image.path) + ": " + error);
}

void Validator::on_tile(Reader& in, Node node, const Tileset& tileset, const Tile& tile) {
    if (const Size size = tile.image.size; !tileset.image && !tile.image)
        report(in, node, missing_tile_image, "the tile has no image");
    else if (!tileset.image && !size.empty() && !tile.image_area.empty() &&
             intersection(tile.image_area, IntRect{0, 0, size.width, size.height}) != tile.image_area)
        report(in, node, missing_tile_image,
               std::format("the tile's rectangle exceeds its image, whose size is {}", size));
    // Without the atlas, the valid ids are unknown.
    if (tileset.image && tileset.image.size.empty())
        return;
    for (const Frame& frame : tile.animation)
        if (!tileset.contains(frame.tile))
            report(in, node, missing_frame_tile,
                   std::format("the animation of tile {} uses tile {}, which the tileset does not have",
                               tile.id, frame.tile));
}

void Validator::on_id_counters(Reader& in, Node root) {
    const auto check_counter = [&](Node field, const format::IdCounter& counter) {
        if (field && counter.raised > counter.in_file)
            report(in, field, stale_id_counter,
                   std::format("{} is {}, but id {} is in use, so Tiled will assign duplicate ids",
                               field.name(), counter.in_file, counter.raised - 1));
    };
    check_counter(root["nextlayerid"], in.source_data.layer_counter);
    check_counter(root["nextobjectid"], in.source_data.object_counter);
}

void Validator::check_class_name(Reader& in, Node node, std::string_view class_name) {
    // An inherited class is reported where it is set.
    if (!in.project || class_name.empty() ||
        (node["class"].text() != class_name && node["type"].text() != class_name))
        return;
    const std::vector<ClassType>& classes = in.project->classes;
    if (std::ranges::contains(classes, class_name, &ClassType::name))
        return;
    const auto similar = std::ranges::find_if(
        classes, [&](const ClassType& type) { return is_likely_misspelling(class_name, type.name); });
    if (similar != classes.end())
        report(in, node, misspelled_class,
               std::format("the class {} is not in the project, which has {}", quote_text(class_name),
                           quote_text(similar->name)));
}

void Validator::check_property_spelling(Reader& in, Node node, const Property& property,
                                        const Properties& own_properties, const ClassType* type) {
    if (const auto* value = property.value.get_if<std::string>())
        for (const std::string_view expected : {"solid", "platform", "sensor"}) {
            if (property.name == "collision" && is_likely_misspelling(to_lower_case(*value), expected))
                report(in, node, misspelled_collision,
                       std::format("collision is {}, expected {}", quote_text(*value), quote_text(expected)));
            else if (*value == expected && is_likely_misspelling(property.name, "collision"))
                report(in, node, misspelled_member,
                       std::format("the property {} has no effect; expected \"collision\"",
                                   quote_text(property.name)));
        }
    if (!type || type->members.find(property.name))
        return;
    for (const Property& member : type->members)
        if (!own_properties.find(member.name) && is_likely_misspelling(property.name, member.name))
            return report(in, node, misspelled_member,
                          std::format("the property {} is not a member of the class {}, which has {}",
                                      quote_text(property.name), quote_text(type->name),
                                      quote_text(member.name)));
}

void Validator::on_properties(Reader& in, Node node, const Properties& own_properties,
                              std::string_view class_name, ClassUse use) {
    const ClassType* type =
        in.project && !class_name.empty() ? in.project->find_class(class_name, use) : nullptr;
    if (!type)
        check_class_name(in, node, class_name);
    std::unordered_map<std::string_view, Node> nodes;
    for (const Node property : node["properties"].children())
        nodes[property["name"] ? property["name"].text() : property.name()] = property;
    const bool in_map = use == ClassUse::Map || use == ClassUse::Layer || use == ClassUse::Object;
    for (const Property& property : own_properties) {
        const Node property_node = nodes[property.name].or_else(node);
        check_property_spelling(in, property_node, property, own_properties, type);
        check_value(in, property_node, property.name, property.value,
                    type ? type->members.find(property.name) : nullptr, in_map);
    }
}

void Validator::check_value(Reader& in, Node where, const std::string& name, const Value& value,
                            const Value* default_value, bool in_map) {
    const std::string subject = "the property " + quote_text(name);
    const Project* project = in.project;
    const std::string& type_name =
        value.custom_type.empty() && default_value ? default_value->custom_type : value.custom_type;
    const ClassType* type = project ? project->find_class(type_name, ClassUse::Property) : nullptr;
    const EnumType* enum_type =
        project && value.type() != ValueType::Class ? project->find_enum(type_name) : nullptr;
    EnumValue parsed_value;
    if (default_value && !has_compatible_type(value, *default_value, *project))
        report(in, where, is_convertible(value, *default_value) ? convertible_property_type : property_type,
               subject + " is of type " + format_type(value) + ", but its class says " +
                   format_type(*default_value));
    else if (const auto mismatch = enum_type ? read_enum(value, *enum_type, parsed_value) : std::nullopt)
        report(in, where, enum_value, subject + ' ' + mismatch->reason);
    else if (project && !value.custom_type.empty() && !type && !enum_type)
        report(in, where, unknown_type,
               subject + " is of type " + format_type(value) + ", which the project does not define");

    if (const ObjectId* id = value.get_if<ObjectId>(); id && *id != ObjectId::None && in_map) {
        object_references_.push_back(
            {*id,
             make_finding(in, where, missing_object, std::format("{} refers to object {}", subject, *id))});
    } else if (const ValueList* items = value.get_if<ValueList>()) {
        for (std::size_t i = 0; i < items->size(); ++i)
            check_value(in, where, name + '[' + std::to_string(i) + ']', (*items)[i], nullptr, in_map);
    } else if (const Properties* members = value.get_if<Properties>()) {
        for (const Property& member : *members) {
            const Value* declared = type ? type->members.find(member.name) : nullptr;
            if (type && !declared)
                report(in, where, unknown_member,
                       subject + " has a member " + quote_text(member.name) + " that its class lacks");
            check_value(in, where, name + '.' + member.name, member.value, declared, in_map);
        }
    }
}

void Validator::on_tileset(Reader& in, Node node, const Tileset& tileset) {
    if (!tileset.placeholder)
        tilesets_.emplace_back(
            &tileset,
            make_finding(in, node, unused_tileset, "the tileset " + quote_text(tileset.name) + " is unused"));
}

void Validator::on_layer(Reader& in, Node node, const Layer& layer) {
    if (!layer_ids_.insert(layer.id).second)
        report(in, node, duplicate_layer_id,
               std::format("duplicate id: an earlier layer also has the id {}", layer.id));
}

void Validator::on_object(Reader& in, Node node, const Object& object) {
    if (++object_count_by_id_[object.id] > 1)
        report(in, node, duplicate_object_id,
               std::format("duplicate id: an earlier object also has the id {}", object.id));
    object_tilesets_.insert(object.tile.tileset.get());
}

void Validator::finish_map(const Map& map) {
    for (auto& [id, finding] : object_references_) {
        const int object_count = object_count_by_id_[id];
        if (object_count == 1)
            continue;
        finding.message += object_count == 0 ? ", which does not exist"
                                             : std::format(", but {} objects have that id", object_count);
        finding.rule = object_count == 0 ? missing_object.id : ambiguous_object.id;
        findings_.push_back(std::move(finding));
    }
    std::unordered_set<const Tileset*> used = object_tilesets_;
    for (const TileRef& tile : map.palette())
        used.insert(tile.tileset.get());
    for (auto& [tileset, finding] : tilesets_)
        if (!used.contains(tileset))
            findings_.push_back(std::move(finding));
}

} // namespace tz::pipeline
