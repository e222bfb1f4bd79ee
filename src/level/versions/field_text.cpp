#include "level/versions/field_text.hpp"

#include "base/text.hpp"
#include "format/interface/keywords.hpp"
#include "level/merge/data_fields.hpp"
#include "level/merge/stable_hash.hpp"
#include "level/versions/align_map.hpp"
#include "model/interface/formatters.hpp"

namespace tz::level {
namespace {

using LayerContent = decltype(Layer::content);
using PathSuffix = std::span<const std::string>;

/// Formats any value of the model in full.
class ValueFormatter {
public:
    static std::string format(const std::string& text) {
        std::string quoted = "\"";
        for (const char c : text)
            quoted.append(c == '"' || c == '\\' ? "\\" : "").push_back(c);
        return escape_control_characters(quoted) + '"';
    }
    static std::string format(double number) {
        // The point tells a float property from an int.
        const std::string text = std::format("{}", number + 0);
        return text.find_first_of(".en") == std::string::npos ? text + ".0" : text;
    }
    static std::string format(std::chrono::milliseconds time) { return std::format("{} ms", time.count()); }
    static std::string format(Color color) { return tz::format::format_color(color); }
    static std::string format(const FilePath& file) { return "file " + format(file.path); }
    static std::string format(ObjectId id) { return std::format("object {}", id); }
    static std::string format(const Template& source) { return format(source.path); }
    static std::string format(const Property& property) {
        return property.name + ": " + format(property.value);
    }
    static std::string format(const TileRef& tile) {
        return tile ? std::format("{} {}", format(tile.tileset->name), tile.id) : "none";
    }
    static std::string format(const Value& value) {
        return (value.custom_type.empty() ? "" : value.custom_type + ' ') + format(value.data);
    }
    static std::string format(const ImageRef& image) {
        const std::string source = image.embedded
                                       ? std::format("embedded {:016x}", hash_values(*image.embedded))
                                       : format(image.path);
        return image.color_key ? source + " without " + format(*image.color_key) : source;
    }
    static std::string format(Flips flips) {
        constexpr auto names =
            tz::format::make_string_array("120 degrees", "diagonal", "vertical", "horizontal");
        std::string text;
        for (std::size_t bit = names.size(); bit-- > 0;)
            if ((std::to_underlying(flips) >> bit & 1) != 0)
                text.append(text.empty() ? "" : "+").append(names[bit]);
        return text.empty() ? "none" : text;
    }
    template <class T>
    static std::string format(const T& value) {
        if constexpr (std::is_arithmetic_v<T> || AnyOf<T, Vec2, Point, Size, IntRect>) {
            return std::format("{}", value);
        } else if constexpr (std::is_enum_v<T>) {
            return std::string(tz::format::get_keyword(value));
        } else if constexpr (requires { *value; }) {
            return value ? format(*value) : "none";
        } else if constexpr (requires { std::variant_size<T>::value; }) {
            return std::visit([](const auto& alternative) { return format(alternative); }, value);
        } else {
            return format_parts(value);
        }
    }

private:
    template <class T>
    static std::string format_parts(const T& value) {
        std::string text;
        const auto append = [&](const std::string& part) {
            text.append(text.empty() ? "" : ", ").append(part);
        };
        if constexpr (model::HasFields<T>)
            for_each_data_field<T>(
                [&](auto field) { append(field.name + (": " + format(value.*field.member))); });
        if constexpr (std::ranges::range<T>)
            for (const auto& item : value)
                append(format(item));
        return model::HasFields<T> || std::same_as<T, Properties> ? '{' + text + '}' : '[' + text + ']';
    }
};

template <class T>
std::string format_descendant(const T& value, PathSuffix path);

template <class Pointer>
std::string format_nullable_descendant(const Pointer& value, PathSuffix path) {
    return value ? format_descendant(*value, path) : "none";
}

template <class T>
std::string format_descendant(const T& value, PathSuffix path) {
    if constexpr (std::same_as<T, std::shared_ptr<const Text>>) {
        return format_nullable_descendant(value, path);
    } else if constexpr (std::same_as<T, LayerContent>) {
        return std::visit([&](const auto& content) { return format_descendant(content, path); }, value);
    } else if (path.empty()) {
        return ValueFormatter::format(value);
    } else if constexpr (std::same_as<T, Value>) {
        return format_nullable_descendant(value.template get_if<Properties>(), path);
    } else if constexpr (std::same_as<T, Properties>) {
        return format_nullable_descendant(value.find(path.front()), path.subspan(1));
    } else if constexpr (std::same_as<T, TileList>) {
        return format_nullable_descendant(value.find(parse_number<TileId>(path.front()).value_or(0)),
                                          path.subspan(1));
    } else {
        std::string text = "none";
        if constexpr (Mergeable<T>)
            for_each_data_field<T>([&](auto field) {
                if (path.front() == field.name)
                    text = format_descendant(value.*field.member, path.subspan(1));
            });
        return text;
    }
}

/// These follow from other fields, or only affect the file.
bool is_storage_field(const FieldPath& path) {
    return path == FieldPath{"content", "size"} || path.front() == "storage" || path.front() == "overrides" ||
           path.front() == "last_export" || path.front() == "declared_columns";
}

void add_changed_fields(const std::vector<Patch>& patches, FieldPath& prefix, std::vector<FieldPath>& paths) {
    for (const Patch& patch : patches) {
        prefix.push_back(patch.name);
        if (!patch.children.empty())
            add_changed_fields(patch.children, prefix, paths);
        else if (!is_storage_field(prefix))
            paths.push_back(prefix);
        prefix.pop_back();
    }
}

} // namespace

std::vector<FieldPath> list_changed_fields(const std::vector<Patch>& patches) {
    std::vector<FieldPath> paths;
    FieldPath prefix;
    add_changed_fields(patches, prefix, paths);
    return paths;
}

std::string format_field_path(const FieldPath& path) {
    const bool has_container =
        path.size() > 1 && (path[0] == "content" || path[0] == "style" || path[0] == "layout");
    std::string text;
    for (const std::string& name : PathSuffix(path).subspan(has_container ? 1 : 0))
        text.append(text.empty() ? "" : ".").append(name);
    return escape_control_characters(text);
}

template <class T>
std::string format_field(const T& item, const FieldPath& path) {
    return format_descendant(item, path);
}

template std::string format_field(const Map&, const FieldPath&);
template std::string format_field(const Layer&, const FieldPath&);
template std::string format_field(const Object&, const FieldPath&);
template std::string format_field(const Tileset&, const FieldPath&);

std::string format_cell(const Map& map, Cell cell) {
    if (cell.empty())
        return "empty";
    const std::string tile = ValueFormatter::format(map.tile(cell));
    return cell.flips() == Flips::None ? tile : tile + " flipped " + ValueFormatter::format(cell.flips());
}

std::string describe_item(const Map& map, const Layer* layer) {
    if (!layer)
        return "map";
    std::string path = layer->name;
    while ((layer = find_parent_layer(map, layer->id)))
        path.insert(0, layer->name + '/');
    return "layer " + ValueFormatter::format(path);
}

std::string describe_item(const Object& object) {
    const std::string label(object.name.empty() ? class_of(object) : object.name);
    return ValueFormatter::format(object.id) + (label.empty() ? "" : ' ' + ValueFormatter::format(label));
}

std::string describe_item(const Tileset& tileset) {
    return "tileset " + ValueFormatter::format(tileset.name);
}

} // namespace tz::level
