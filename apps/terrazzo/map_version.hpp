#pragma once

#include <terrazzo/format/load.hpp>

namespace tz::cli {

/// Loads versions of one map. Version control gives them temporary paths, from which their references may not
/// resolve, so a tileset, template or image that is missing is not reported.
class VersionLoader {
public:
    explicit VersionLoader(LoadOptions options);

    const Loader& loader() const { return loader_; }

    /// True for an empty file or the null device, which git passes for a version in which the map does not
    /// exist.
    bool is_absent(const std::string& file) const;
    /// Loads `file` as if it were at `path`. Reports the error and returns empty if it is not a valid map.
    std::optional<Map> load_as(const std::string& file, const std::string& path) const;
    /// Loads `file` at its own path or at that of `other`, whichever gives them more references in common.
    /// An absent version gives an empty map with the layout of `other`.
    std::optional<Map> load_beside(const std::string& file, const Map& other) const;

private:
    class RedirectingFileSystem;

    std::shared_ptr<RedirectingFileSystem> files_;
    Loader loader_;
};

} // namespace tz::cli
