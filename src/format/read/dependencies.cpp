#include <terrazzo/format/load.hpp>

#include "base/paths.hpp"

#include <set>
#include <unordered_set>

namespace tz {
namespace {

class DependencyFinder {
public:
    explicit DependencyFinder(FileProperties properties) : properties_(properties) {}

    template <class File>
    std::vector<std::string> collect(const File& file) {
        add(file);
        paths_.erase(file.path);
        return {paths_.begin(), paths_.end()};
    }

private:
    void add_path(const std::string& path) {
        if (!path.empty() && !is_url(path))
            paths_.insert(path);
    }

    void add(const Value& value) {
        if (const FilePath* file = value.get_if<FilePath>())
            add_path(file->path);
        else if (const Properties* members = value.get_if<Properties>())
            add(*members);
        else if (const ValueList* items = value.get_if<ValueList>())
            for (const Value& item : *items)
                add(item);
    }

    void add(const Properties& properties) {
        if (properties_ == FileProperties::Include)
            for (const Property& property : properties)
                add(property.value);
    }

    void add(const Object& object) {
        add(object.properties);
        if (object.tile)
            add(*object.tile.tileset);
        if (object.from_template)
            add(*object.from_template);
    }

    void add(const Template& source) {
        if (!visited_.insert(&source).second)
            return;
        add_path(source.path);
        add(source.object);
    }

    void add(const Layer& layer) {
        add(layer.properties);
        if (layer.image())
            add_path(layer.image()->image.path);
        if (layer.objects())
            for (const Object& object : *layer.objects())
                add(object);
    }

    void add(const Tileset& tileset) {
        if (!visited_.insert(&tileset).second)
            return;
        add_path(tileset.path);
        add_path(tileset.image.path);
        add(tileset.properties);
        for (const Tile& tile : tileset.tiles) {
            add_path(tile.image.path);
            add(tile.properties);
            if (tile.collision)
                add(*tile.collision);
        }
        for (const WangSet& set : tileset.wang_sets) {
            add(set.properties);
            for (const WangColor& color : set.colors)
                add(color.properties);
        }
    }

    void add(const Map& map) {
        add(map.properties);
        for (const auto& tileset : map.tilesets())
            add(*tileset);
        for_each_layer(map.layers, [&](const Layer& layer, const LayerStyle&) { add(layer); });
    }

    FileProperties properties_;
    std::set<std::string> paths_;
    std::unordered_set<const void*> visited_;
};

} // namespace

std::vector<std::string> dependencies(const Map& map, FileProperties properties) {
    return DependencyFinder(properties).collect(map);
}

std::vector<std::string> dependencies(const Tileset& tileset, FileProperties properties) {
    return DependencyFinder(properties).collect(tileset);
}

std::vector<std::string> dependencies(const Template& object_template, FileProperties properties) {
    return DependencyFinder(properties).collect(object_template);
}

} // namespace tz
