#pragma once

/// The body of the program that data.sh builds around the headers that `terrazzo codegen` writes.

#include <terrazzo/format/pipeline.hpp>
#include <terrazzo/model/describe.hpp>

#include <cstdio>

namespace tz::test {

/// Reads owners and class values into whichever of the generated structs describes their class.
template <class... Structs>
class GeneratedReader {
public:
    /// Prints a line for each value in the project's maps that cannot be read.
    void read_maps_of(const std::filesystem::path& project_file) {
        const Loader loader(
            {.project = *Loader().load_project(project_file), .missing_files = MissingFiles::UsePlaceholder});
        // `check` finds the files in the project's directories. Some projects list none, and are above their
        // maps.
        for (const std::string& file :
             check_files(std::array{project_file, project_file.parent_path()}).files)
            if (const Result<Map> map = loader.load_map(native_path(file)))
                read_map(*map);
        std::printf("%s: %zu structs, %d values read, %d failed\n", project_file.string().c_str(),
                    sizeof...(Structs), read_, failed_);
    }

private:
    void read_map(const Map& map) {
        const Project* project = map.project.get();
        file_ = map.path;
        read(map.class_name, ClassUse::Map, properties_of(map));
        for (const auto& tileset : map.tilesets())
            for (const Tile& tile : tileset->tiles)
                read(tile.class_name, ClassUse::Tile, properties_of(tile, project));
        for_each_layer(map.layers, [&](const Layer& layer, const LayerStyle&) {
            read(layer.class_name, ClassUse::Layer, properties_of(layer, project));
            if (layer.objects())
                for (const Object& object : *layer.objects())
                    read(class_of(object), ClassUse::Object, properties_of(object, project));
        });
    }

    void read([[maybe_unused]] std::string_view name, [[maybe_unused]] ClassUse use,
              const PropertyView& properties) {
        (read_if_described<Structs>(name, use, properties), ...);
        for (const Property& property : properties.resolved())
            if (property.value.type() == ValueType::Class)
                read(property.value.custom_type, ClassUse::Property,
                     properties_of(property.value, properties.project()));
    }

    template <class Struct>
    void read_if_described(std::string_view name, ClassUse use, const PropertyView& properties) {
        if (const auto description = describe(Tag<Struct>{});
            description.name != name || !has(description.uses, use))
            return;
        const Result<Struct> value = read_as<Struct>(properties);
        ++(value ? read_ : failed_);
        if (!value)
            std::printf("FAIL %s: %s\n", file_.c_str(), value.error().text().c_str());
    }

    std::string file_;
    int read_ = 0;
    int failed_ = 0;
};

} // namespace tz::test
