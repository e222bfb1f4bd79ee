/// Converts every map under a directory from XML to JSON and back, without a project and with its nearest
/// one, and fails if the model changes. A map may fail to load if the error has a location.

#include "support/model_difference.hpp"

#include <terrazzo/format/pipeline.hpp>

#include <cstdio>

namespace {

using namespace tz;

/// The disk, with the content of one file overridden.
class OverlayFileSystem final : public FileSystem {
public:
    OverlayFileSystem(std::string path, std::string content)
        : path_(std::move(path)), content_(std::move(content)) {}

    Result<std::string> read(const std::string& path, std::size_t max_bytes) const override {
        return path == path_ ? content_.substr(0, max_bytes) : disk_file_system()->read(path, max_bytes);
    }
    Result<std::vector<std::string>> list(const std::string& directory) const override {
        return disk_file_system()->list(directory);
    }

private:
    std::string path_;
    std::string content_;
};

std::string check_round_trip(const Map& original, LoadOptions options) {
    Map current = original;
    for (const Syntax syntax : {Syntax::Xml, Syntax::Json, Syntax::Xml}) {
        const auto text = map_text(current, native_path(original.path), {.syntax = syntax});
        // An embedded image is the one thing in a loaded map that JSON must refuse.
        if (!text && text.error().message.starts_with("JSON cannot hold an embedded image")) {
            std::printf("only in XML: %s\n", text.error().text().c_str());
            continue;
        }
        if (!text)
            return text.error().text();
        options.files = std::make_shared<OverlayFileSystem>(original.path, *text);
        auto reloaded = load_map(native_path(original.path), options);
        if (!reloaded)
            return reloaded.error().text();
        current = std::move(*reloaded);
        if (const std::string changed = test::find_difference(original, current); !changed.empty())
            return changed + (syntax == Syntax::Xml ? " changed in XML" : " changed in JSON");
    }
    return {};
}

struct RoundTripCounts {
    int equal = 0;
    int rejected = 0;
    int failed = 0;

    void add(const std::filesystem::path& path, const LoadOptions& options) {
        const Result<Map> map = load_map(path, options);
        const bool has_location = map || (!map.error().file.empty() && map.error().line > 0);
        const std::string problem = map            ? check_round_trip(*map, options)
                                    : has_location ? ""
                                                   : map.error().text();
        if (!problem.empty())
            std::printf("FAIL %s: %s\n", to_path_string(path).c_str(), problem.c_str());
        ++(!problem.empty() ? failed : map ? equal : rejected);
    }
};

} // namespace

int main(int argc, char** argv) {
    if (argc != 2)
        return std::puts("Usage: conformance_round_trip DIRECTORY"), 2;
    const Loader loader;
    RoundTripCounts counts;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(argv[1])) {
        const auto extension = entry.path().extension();
        if (extension != ".tmx" && extension != ".tmj" && extension != ".json")
            continue;
        if (const auto kind = loader.identify(entry.path()); kind && *kind != FileKind::Map)
            continue;
        counts.add(entry.path(), {.missing_files = MissingFiles::UsePlaceholder});
        if (const auto file = find_project(entry.path(), loader.files()))
            if (const auto project = loader.load_project(*file))
                counts.add(entry.path(),
                           {.project = *project, .missing_files = MissingFiles::UsePlaceholder});
    }
    std::printf("round trips: %d equal, %d rejected with a location, %d failed\n", counts.equal,
                counts.rejected, counts.failed);
    return counts.failed > 0 || counts.equal == 0 ? 1 : 0;
}
