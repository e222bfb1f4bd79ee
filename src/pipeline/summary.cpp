#include <terrazzo/format/pipeline.hpp>

#include "base/paths.hpp"
#include "format/interface/output_node.hpp"
#include "format/interface/resource_cache.hpp"
#include "pipeline/interface/dependency_collector.hpp"

#include <map>

namespace tz {
namespace {

using format::OutputNode;

void add_size(OutputNode& node, std::string_view width, std::string_view height, Size size) {
    node.add_integer(width, size.width);
    node.add_integer(height, size.height);
}

void summarize_layers(OutputNode& parent, const std::vector<Layer>& layers) {
    OutputNode& list = parent.add_array("layers");
    for (const Layer& layer : layers) {
        OutputNode& node = list.add_record({});
        node.add_text("name", layer.name);
        node.add_text("type", format::json_layer_types[layer.content.index()]);
        node.add_integer("id", std::to_underlying(layer.id));
        if (!layer.class_name.empty())
            node.add_text("class", layer.class_name);
        node.add_literal("visible", layer.style.visible ? "true" : "false");
        if (layer.tiles()) {
            std::int64_t count = 0;
            layer.tiles()->for_each_cell([&](Point, Cell) { ++count; });
            node.add_integer("tiles", count);
        } else if (layer.objects()) {
            node.add_integer("objects", std::ssize(*layer.objects()));
        } else if (layer.image()) {
            node.add_text("image", layer.image()->image.path);
        } else {
            summarize_layers(node, layer.group()->layers);
        }
    }
}

void summarize_content(OutputNode& node, const Tileset& tileset) {
    node.add_text("name", tileset.name);
    node.add_integer("tiles", static_cast<std::int64_t>(tileset.tile_count()));
    add_size(node, "tilewidth", "tileheight", tileset.tile_size);
    if (!tileset.path.empty())
        node.add_text("source", tileset.path);
    if (!tileset.image.path.empty())
        node.add_text("image", tileset.image.path);
}

void summarize_content(OutputNode& node, const Template& source) {
    node.add_text("name", source.object.name);
    node.add_text("class", class_of(source.object));
    node.add_text("shape", source.object.tile ? "tile" : format::get_keyword(source.object.shape));
}

void summarize_content(OutputNode& root, const Map& map) {
    root.add_text("orientation", format::get_keyword(map.layout.orientation));
    add_size(root, "width", "height", map.layout.size);
    add_size(root, "tilewidth", "tileheight", map.layout.tile_size);
    root.add_literal("infinite", map.layout.infinite ? "true" : "false");
    root.add_text("encoding", format::get_keyword(map.storage.encoding));
    summarize_layers(root, map.layers);
    OutputNode& tilesets = root.add_array("tilesets");
    for (const auto& tileset : map.tilesets())
        summarize_content(tilesets.add_record({}), *tileset);
    std::map<std::string_view, std::int64_t> counts;
    for_each_layer(map.layers, [&](const Layer& layer, const LayerStyle&) {
        if (layer.objects())
            for (const Object& object : *layer.objects())
                ++counts[class_of(object)];
    });
    OutputNode& classes = root.add_array("objects");
    for (const auto& [name, count] : counts) {
        OutputNode& node = classes.add_record({});
        node.add_text("class", name);
        node.add_integer("count", count);
    }
}

void summarize_content(OutputNode& root, const World& world) {
    OutputNode& maps = root.add_array("maps");
    for (const WorldMap& map : world.maps) {
        OutputNode& node = maps.add_record({});
        node.add_text("file", map.path);
        node.add_integer("x", map.area.x);
        node.add_integer("y", map.area.y);
        add_size(node, "width", "height", map.area.size());
    }
}

void summarize_content(OutputNode& root, const Project& project) {
    OutputNode& enums = root.add_array("enums");
    for (const EnumType& type : project.enums)
        enums.add_text({}, type.name);
    OutputNode& classes = root.add_array("classes");
    for (const ClassType& type : project.classes)
        classes.add_text({}, type.name);
}

/// Writes the scalars on one line, and each array as an indented list.
void append_outline(std::string& text, const OutputNode& node, std::size_t depth) {
    text.append(2 * depth, ' ').append(escape_control_characters(node.text));
    for (const OutputNode& field : node.children) {
        if (field.kind == OutputNode::Kind::Array)
            continue;
        const std::string value = escape_control_characters(field.text);
        text.append(&field == node.children.data() ? "" : ", ").append(field.name).append(" ");
        text += field.kind == OutputNode::Kind::Text && (field.name == "name" || field.name == "class")
                    ? '"' + value + '"'
                    : value;
    }
    text += '\n';
    for (const OutputNode& list : node.children) {
        if (depth == 0 && !list.children.empty())
            text.append(list.name).append(":\n");
        for (const OutputNode& item : list.children)
            append_outline(text, item, depth + 1);
    }
}

class Summarizer {
public:
    explicit Summarizer(const Loader& loader) : loader_(loader) {}

    Result<Summary> run(const std::filesystem::path& path) {
        const Result<FileKind> kind = loader_.identify(path);
        if (!kind)
            return kind.error();
        if (*kind == FileKind::Other)
            return make_error(ErrorCode::WrongFileKind, "the file is not a Tiled file",
                              {to_path_string(path)});
        file_ = normalize_path(path);
        root_.add_text("file", file_);
        root_.add_text("type", format::get_kind_name(*kind));
        if (const auto& project = loader_.options().project; project && !project->path.empty())
            root_.add_text("project", project->path);
        switch (*kind) {
        case FileKind::Map: return summarize_file(loader_.load_map(path));
        case FileKind::Tileset: return summarize_file(loader_.load_tileset(path));
        case FileKind::Template: return summarize_file(loader_.load_template(path));
        case FileKind::World: return summarize_file(loader_.load_world(path));
        default: return summarize_file(loader_.load_project(path));
        }
    }

private:
    template <class T>
    static const T* get_content(const T& file) {
        return &file;
    }
    template <class T>
    static const T* get_content(const std::shared_ptr<const T>& file) {
        return file.get();
    }

    template <class T>
    Result<Summary> summarize_file(const Result<T>& loaded) {
        if (!loaded)
            return {loaded.error(), loaded.warnings()};
        summarize_content(root_, *get_content(*loaded));
        pipeline::DependencyCollector collector(loader_);
        collector.add(*loaded);
        Summary summary{.dependencies = collector.finish(file_)};
        if (collector.error())
            return {*collector.error(), loaded.warnings()};
        OutputNode& list = root_.add_array("dependencies");
        for (const std::string& dependency : summary.dependencies)
            list.add_text({}, dependency);
        append_outline(summary.text, root_, 0);
        summary.json = serialize_json(root_, format::Whitespace::Plain);
        return {std::move(summary), loaded.warnings()};
    }

    const Loader& loader_;
    std::string file_;
    OutputNode root_;
};

} // namespace

Result<Summary> summarize(const Loader& loader, const std::filesystem::path& path) {
    return Summarizer(loader).run(path);
}

Result<std::string> depfile_text(const std::string& target, std::span<const std::string> prerequisites) {
    std::vector<std::string> names{target};
    names.insert(names.end(), prerequisites.begin(), prerequisites.end());
    std::string text;
    for (const std::string& name : names) {
        // Make and Ninja have no common escape for these characters, and Make would interpret them.
        if (escape_control_characters(name) != name || name.find_first_of("\\;=|*?") != std::string::npos)
            return make_error(
                ErrorCode::Unsupported,
                "a depfile cannot contain this path: it has a control character or one of \\;=|*?", {name});
        for (const char c : name) {
            const bool special = c == ' ' || c == '#' || c == ':';
            text.append(c == '$' ? "$" : special ? "\\" : "") += c;
        }
        text += &name == names.data() ? ":" : "";
        text += &name == &names.back() ? "\n" : " \\\n  ";
    }
    return text;
}

} // namespace tz
