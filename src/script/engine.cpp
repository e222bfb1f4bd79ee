#include "marshal.hpp"

#include "base/text.hpp"

namespace tz {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> list_sorted_entries(const fs::path& directory) {
    std::vector<fs::path> entries(fs::directory_iterator(directory), {});
    std::ranges::sort(entries);
    return entries;
}

/// Returns `root` and its direct subdirectories.
std::vector<fs::path> list_extension_directories(const fs::path& root) {
    std::vector<fs::path> directories{root};
    for (const fs::path& entry : list_sorted_entries(root))
        if (fs::is_directory(entry) && !to_path_string(entry.filename()).starts_with('.'))
            directories.push_back(entry);
    return directories;
}

bool is_script_file(const fs::path& path) {
    return (path.extension() == ".js" || path.extension() == ".mjs") &&
           !to_path_string(path.filename()).starts_with('.') && fs::is_regular_file(path);
}

template <class Asset>
Result<Asset> read_asset(script::Host& host, const ScriptFormat& format, const fs::path& path) {
    Asset asset;
    const Result<> done = host.run_guarded(to_path_string(path), [&] {
        script::Marshaller marshaller(host);
        asset = marshaller.read<Asset>(
            host.call("readAsset", {marshaller.write(format), marshaller.write(to_path_string(path))}));
    });
    return done ? Result<Asset>(std::move(asset)) : done.error();
}

template <class Asset>
Result<> write_asset(script::Host& host, const ScriptFormat& format, const Asset& asset, const fs::path& path,
                     ScriptWhitespace whitespace) {
    return host.run_guarded(to_path_string(path), [&] {
        script::Marshaller marshaller(host);
        host.call("writeAsset", {marshaller.write(format), marshaller.write(asset),
                                 marshaller.write(to_path_string(path)), marshaller.write(whitespace)});
    });
}

} // namespace

std::string_view ScriptFormat::match_extension(const fs::path& path) const {
    const std::string file_name = to_lower_case(to_path_string(path.filename()));
    for (std::string_view remaining = extension; !remaining.empty();)
        if (const std::string_view candidate = consume_until(' ', remaining);
            file_name.ends_with('.' + to_lower_case(candidate)))
            return candidate;
    return {};
}

ScriptEngine::ScriptEngine(ScriptOptions options)
    : host_(std::make_unique<script::Host>(std::move(options))) {}
ScriptEngine::ScriptEngine(ScriptEngine&&) noexcept = default;
ScriptEngine& ScriptEngine::operator=(ScriptEngine&&) noexcept = default;
ScriptEngine::~ScriptEngine() = default;

Result<> ScriptEngine::run(const fs::path& file) {
    return host_->run_guarded(to_path_string(file), [&] {
        const std::string path = host_->resolve(to_path_string(file));
        host_->extension_directories.push_back(native_path(path).parent_path());
        host_->evaluate_file(path);
    });
}

Result<> ScriptEngine::load_extension(const fs::path& file_or_directory) {
    std::vector<fs::path> files;
    if (std::error_code ignored_error; !fs::is_directory(file_or_directory, ignored_error))
        return run(file_or_directory);
    Result<> listed = host_->run_guarded(to_path_string(file_or_directory), [&] {
        for (const fs::path& directory : list_extension_directories(fs::absolute(file_or_directory))) {
            host_->extension_directories.push_back(directory);
            std::ranges::copy_if(list_sorted_entries(directory), std::back_inserter(files), is_script_file);
        }
    });
    if (!listed)
        return listed;
    std::vector<Diagnostic> warnings;
    for (const fs::path& file : files) {
        if (const Result<> result = run(file); !result) {
            Diagnostic& warning = warnings.emplace_back(result.error());
            warning.severity = Severity::Warning;
            warning.message.insert(0, "the rest of the script is skipped: ");
        }
    }
    return {Success{}, std::move(warnings)};
}

std::vector<ScriptFormat> ScriptEngine::formats() {
    std::vector<ScriptFormat> found;
    static_cast<void>(host_->run_guarded({}, [&] {
        found =
            script::Marshaller(*host_).read<std::vector<ScriptFormat>>(host_->call("scriptedFormats", {}));
    }));
    return found;
}

Result<Map> ScriptEngine::read_map(const ScriptFormat& format, const fs::path& path) {
    assert(format.kind == AssetKind::Map);
    return read_asset<Map>(*host_, format, path);
}

Result<std::shared_ptr<const Tileset>> ScriptEngine::read_tileset(const ScriptFormat& format,
                                                                  const fs::path& path) {
    assert(format.kind == AssetKind::Tileset);
    return read_asset<std::shared_ptr<const Tileset>>(*host_, format, path);
}

Result<> ScriptEngine::write(const ScriptFormat& format, const Map& map, const fs::path& path,
                             ScriptWhitespace whitespace) {
    assert(format.kind == AssetKind::Map);
    return write_asset(*host_, format, map, path, whitespace);
}

Result<> ScriptEngine::write(const ScriptFormat& format, const std::shared_ptr<const Tileset>& tileset,
                             const fs::path& path, ScriptWhitespace whitespace) {
    assert(format.kind == AssetKind::Tileset && tileset);
    return write_asset(*host_, format, tileset, path, whitespace);
}

} // namespace tz
