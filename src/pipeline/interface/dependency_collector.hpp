#pragma once

#include <terrazzo/base/export.hpp>
#include <terrazzo/format/load.hpp>

#include <set>

namespace tz::pipeline {

/// Collects the transitive dependencies of loaded files, loading the maps of a world and the maps that are
/// used as images.
class TERRAZZO_API DependencyCollector {
public:
    explicit DependencyCollector(const Loader& loader);

    void add(const Project&) {}
    void add(const World& world);
    template <class File>
    void add(const File& file) {
        for (const std::string& path : dependencies(file))
            if (paths_.insert(path).second && is_map(path))
                pending_maps_.push_back(path);
        property_files_.append_range(dependencies(file, FileProperties::Include));
    }
    template <class File>
    void add(const std::shared_ptr<const File>& file) {
        add(*file);
    }

    /// Returns the sorted paths, without `excluded_path`.
    std::vector<std::string> finish(const std::string& excluded_path);
    /// The error of the first map that `finish` could not load.
    const std::optional<Diagnostic>& error() const { return error_; }

private:
    bool is_map(const std::string& path) const;

    const Loader& loader_;
    std::set<std::string> paths_;
    std::vector<std::string> pending_maps_;
    std::vector<std::string> property_files_; ///< Kept apart from `paths_`, because they are not opened.
    std::optional<Diagnostic> error_;
};

} // namespace tz::pipeline
