#include <terrazzo/format/load.hpp>

#include "base/paths.hpp"
#include "format/interface/resource_cache.hpp"

namespace tz {

struct Loader::State : format::ResourceCache {
    using ResourceCache::ResourceCache;
};

Result<Map> load_map(const std::filesystem::path& path, const LoadOptions& options) {
    return format::ResourceCache(options).load_map(normalize_path(path), nullptr);
}

Loader::Loader(LoadOptions options) : state_(std::make_shared<State>(std::move(options))) {}

Result<Map> Loader::load_map(const std::filesystem::path& path) const {
    return state_->load_map(normalize_path(path), nullptr);
}

Result<std::shared_ptr<const Tileset>> Loader::load_tileset(const std::filesystem::path& path) const {
    return state_->get_tileset(normalize_path(path), nullptr);
}

Result<std::shared_ptr<const Template>> Loader::load_template(const std::filesystem::path& path) const {
    return state_->get_template(normalize_path(path), nullptr);
}

Result<World> Loader::load_world(const std::filesystem::path& path) const {
    return state_->load_world(normalize_path(path));
}

Result<std::shared_ptr<const Project>> Loader::load_project(const std::filesystem::path& path) const {
    Result<Project> project = state_->load_project(normalize_path(path), nullptr);
    if (!project)
        return {project.error(), project.warnings()};
    return {std::make_shared<const Project>(std::move(*project)), project.warnings()};
}

Result<FileKind> Loader::identify(const std::filesystem::path& path) const {
    return state_->identify(normalize_path(path));
}

void Loader::forget(const std::filesystem::path& path) const {
    state_->forget(normalize_path(path));
}

void Loader::forget_unused() const {
    state_->forget_unused();
}

const FileSystem& Loader::files() const {
    return *options().files;
}

const LoadOptions& Loader::options() const {
    return state_->options();
}

} // namespace tz
