#include "pipeline/interface/dependency_collector.hpp"

#include "base/paths.hpp"
#include "format/interface/keywords.hpp"

#include <terrazzo/format/pipeline.hpp>

namespace tz::pipeline {

DependencyCollector::DependencyCollector(const Loader& loader) : loader_(loader) {
    if (const auto& project = loader.options().project; project && !project->path.empty())
        paths_.insert(project->path);
}

void DependencyCollector::add(const World& world) {
    for (const WorldMap& map : world.maps)
        if (paths_.insert(map.path).second)
            pending_maps_.push_back(map.path);
}

bool DependencyCollector::is_map(const std::string& path) const {
    if (!format::find_index(format::make_string_array(".tmx", ".tmj", ".json", ".xml", ".js"),
                            get_extension(path)))
        return false;
    const Result<FileKind> kind = loader_.identify(native_path(path));
    return kind && *kind == FileKind::Map;
}

std::vector<std::string> DependencyCollector::finish(const std::string& excluded_path) {
    while (!pending_maps_.empty()) {
        const Result<Map> map = loader_.load_map(native_path(pending_maps_.back()));
        pending_maps_.pop_back();
        if (map)
            add(*map);
        else if (!error_)
            error_ = map.error();
    }
    paths_.insert_range(property_files_);
    paths_.erase(excluded_path);
    return {paths_.begin(), paths_.end()};
}

} // namespace tz::pipeline

namespace tz {

std::vector<std::string> find_all_dependencies(const Loader& loader, const Map& map) {
    pipeline::DependencyCollector collector(loader);
    collector.add(map);
    return collector.finish(map.path);
}

Result<> check_output_path(const std::filesystem::path& output, std::span<const std::string> inputs) {
    std::error_code ignored_error;
    if (!std::filesystem::exists(output, ignored_error))
        return Success{};
    for (const std::string& input : inputs)
        if (std::filesystem::equivalent(native_path(input), output, ignored_error))
            return make_error(ErrorCode::WriteFailed,
                              "the output would replace the input file \"" + input +
                                  "\"; choose another name",
                              {to_path_string(output)});
    return Success{};
}

} // namespace tz
