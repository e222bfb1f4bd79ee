#include "fuzz/fixtures.hpp"

namespace tz::fuzz {
namespace {

/// A path that exists on no disk, so that paths are the same everywhere and none refers to a real file.
const std::string fixture_root = "/terrazzo-fixtures/";

class FixtureFiles final : public FileSystem {
public:
    FixtureFiles(std::string path, std::string_view content) : path_(std::move(path)), content_(content) {}

    Result<std::string> read(const std::string& path, std::size_t max_bytes) const override {
        if (path == path_)
            return content_.substr(0, max_bytes);
        if (const auto found = fixtures().find(path); found != fixtures().end())
            return found->second.substr(0, max_bytes);
        return make_error(ErrorCode::ReadFailed, "No such fixture", {path});
    }

    Result<std::vector<std::string>> list(const std::string& directory) const override {
        const std::string prefix = directory.ends_with('/') ? directory : directory + '/';
        std::vector<std::string> names;
        for (const auto& [path, content] : fixtures())
            if (path.starts_with(prefix) && path.find('/', prefix.size()) == std::string::npos)
                names.push_back(path.substr(prefix.size()));
        if (names.empty())
            return make_error(ErrorCode::ReadFailed, "No such fixture directory", {directory});
        return names;
    }

private:
    std::string path_;
    std::string content_;
};

LoadOptions with_file(LoadOptions options, const std::string& path, std::string_view content) {
    options.files = std::make_shared<FixtureFiles>(path, content);
    return options;
}

std::map<std::string, std::string> read_fixtures() {
    const std::filesystem::path source = TERRAZZO_SOURCE_DIR;
    std::map<std::string, std::string> files;
    for (const char* directory : {"tests/fuzz/seeds", "tests/format", "tests/level", "examples/assets"})
        for (const auto& entry : std::filesystem::recursive_directory_iterator(source / directory))
            if (const auto content =
                    disk_file_system()->read(to_path_string(entry.path()), FileSystem::whole_file))
                files[fixture_root + to_path_string(entry.path().lexically_relative(source))] = *content;
    return files;
}

} // namespace

const std::map<std::string, std::string>& fixtures() {
    static const std::map<std::string, std::string> files = read_fixtures();
    return files;
}

std::string seed_path(std::string_view name) {
    return fixture_root + "tests/fuzz/seeds/" + std::string(name);
}

std::shared_ptr<const Project> seed_project() {
    static const auto project = *fixture_loader().load_project(seed_path("game.tiled-project"));
    return project;
}

Loader fixture_loader() {
    return Loader(with_file({}, {}, {}));
}

Input::Input(std::string_view name, std::string_view content, LoadOptions options)
    : path(seed_path(name)), loader(with_file(std::move(options), path, content)) {}

Input Input::rewritten(std::string_view content) const {
    LoadOptions options = loader.options();
    options.limits.file_bytes = Limits().file_bytes;
    options.limits.cells = Limits().cells;
    return {path.substr(seed_path({}).size()), content, options};
}

} // namespace tz::fuzz
